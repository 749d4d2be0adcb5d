/** Each payload is stored once. Jobs, dead letters, events and audit entries refer to it. */
@NullMarked
package io.sentin8.cron.payload;

import org.jspecify.annotations.NullMarked;

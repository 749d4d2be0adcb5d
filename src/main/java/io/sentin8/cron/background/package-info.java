/** Work that goes on beside requests. */
@NullMarked
package io.sentin8.cron.background;

import org.jspecify.annotations.NullMarked;

/** Jobs that spent their retries, kept until someone replays or discards them. */
@NullMarked
package io.sentin8.cron.deadletter;

import org.jspecify.annotations.NullMarked;

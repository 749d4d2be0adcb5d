/** Removes old jobs and events, a little at a time. */
@NullMarked
package io.sentin8.cron.retention;

import org.jspecify.annotations.NullMarked;

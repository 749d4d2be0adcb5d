/** Work on many schedules or slots: apply, bulk pause, explain and backfill. */
@NullMarked
package io.sentin8.cron.fleet;

import org.jspecify.annotations.NullMarked;

/**
 * The fire path, from a due time to a recorded result. {@link io.sentin8.cron.firing.Engine} lists its steps in order,
 * and shows how they connect.
 */
@NullMarked
package io.sentin8.cron.firing;

import org.jspecify.annotations.NullMarked;

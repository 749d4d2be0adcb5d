/** Ticking by hand, and the clock that stands still between such ticks, with which owners test their schedules. */
@NullMarked
package io.sentin8.cron.manual;

import org.jspecify.annotations.NullMarked;

/** A clock that stands still, and ticks by hand, for the tests of owners. */
@NullMarked
package io.sentin8.cron.testclock;

import org.jspecify.annotations.NullMarked;

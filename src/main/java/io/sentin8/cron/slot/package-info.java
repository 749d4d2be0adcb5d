/**
 * What became of a schedule's slots, under whichever definition it had then:
 * explaining any instant, and running skipped slots after all.
 */
@NullMarked
package io.sentin8.cron.slot;

import org.jspecify.annotations.NullMarked;

/** When a schedule is due: cron and one-shot rules, and their bounds. Pure: instants in, instants out. */
@NullMarked
package io.sentin8.cron.timing;

import org.jspecify.annotations.NullMarked;

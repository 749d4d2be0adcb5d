package io.sentin8.cron.timing;

import java.time.DayOfWeek;
import java.util.NavigableSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One parsed cron field.
 *
 * @param starred whether the field starts with a star, which decides how it combines with the others
 * @param numbers its plain values; weekdays run from 1 (Monday) to 7
 * @param ordinals its days that are counted within a month
 */
record CronValues(boolean starred, NavigableSet<Integer> numbers, Set<Ordinal> ordinals) {
    /** The nth or last of a weekday in its month; without a weekday, the month's last day. */
    record Ordinal(int nth, @Nullable DayOfWeek weekday) {
        static final int LAST = -1;
    }
}

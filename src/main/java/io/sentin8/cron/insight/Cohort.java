package io.sentin8.cron.insight;

import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.Interval;
import io.sentin8.cron.timing.OneShot;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Schedules with one timetable and one target. It knows the first and the last of their names.
 *
 * @param firstSlot slots before it do not fire, although their jitter would reach into the window
 * @param liveUntil their end, with their jitter
 * @param jitter the longest
 * @param delays of each schedule's fires in milliseconds, in rising order; empty if they have no jitter
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Cohort(
        Timetable timetable,
        @Nullable Instant firstSlot,
        @Nullable Instant resumeAt,
        @Nullable Instant liveUntil,
        Duration jitter,
        int[] delays,
        String target,
        long schedules,
        String firstName,
        String lastName) {
    /** Without the slots before an instant. */
    Timetable timetableFrom(@Nullable Instant first) {
        Instant start = timetable.startsAt();
        return first == null || (start != null && start.isAfter(first))
                ? timetable
                : new Timetable(timetable.timing(), first, timetable.endsAt());
    }

    /** As the list's filter {@code live_at} judges it. */
    boolean isLiveIn(Instant minute) {
        Instant end = minute.plusSeconds(60);
        return timetable.timing() instanceof OneShot once
                ? !once.runAt().isBefore(minute) && once.runAt().isBefore(end)
                : Stream.of(timetable.startsAt(), resumeAt).allMatch(start -> start == null || start.isBefore(end))
                        && (liveUntil == null || !liveUntil.isBefore(minute));
    }

    /** The list's filters for schedules of this timing and target. */
    Map<String, String> filters() {
        Map<String, String> filters = new TreeMap<>(
                Map.of(TimingFields.TYPE, Words.of(timetable.timing().type())));
        if (timetable.timing() instanceof Cron cron) {
            filters.put("cron_expression", cron.expression().text().toLowerCase(Locale.ROOT));
            filters.put("timezone", cron.zoneName());
        } else if (timetable.timing() instanceof Interval interval) {
            filters.put("interval_ms", String.valueOf(interval.length().toMillis()));
        }
        filters.putAll(QueueName.ofTarget(target)
                .map(queue -> Map.of("queue", queue.name()))
                .orElse(target.isEmpty() ? Map.of("stranded", "true") : Map.of("target", target)));
        return filters;
    }
}

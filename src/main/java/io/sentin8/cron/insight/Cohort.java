package io.sentin8.cron.insight;

import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.schedule.TimingFields;
import io.sentin8.cron.timing.PassedSlots;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** Schedules with one timing and jitter, and one target. It knows the first and the last of their names. */
record Cohort(Timetable timetable, Duration jitter, String target, long schedules, String firstName, String lastName) {
    /** Adds its fires to the minutes of a window. Jitter is taken to spread them evenly. */
    void addTo(double[] perMinute, Instant from, Instant to) {
        Instant start = from.truncatedTo(ChronoUnit.MINUTES);
        int spread = (int) Math.max(1, (jitter.toMillis() + 59_999) / 60_000);
        Instant slot = timetable.next(from.minusSeconds(60L * (spread - 1))).orElse(null);
        if (slot == null || slot.isAfter(to)) {
            return;
        }
        double[] steps = new double[perMinute.length + 1];
        while (slot != null && !slot.isAfter(to)) {
            Instant minute = slot.truncatedTo(ChronoUnit.MINUTES);
            Instant end = minute.plusSeconds(60).minusNanos(1);
            PassedSlots passed = timetable.passed(slot, end.isAfter(to) ? to : end);
            int index = (int) ((minute.getEpochSecond() - start.getEpochSecond()) / 60);
            double fires = (double) schedules * passed.all().count() / spread;
            steps[Math.max(0, index)] += fires;
            steps[Math.min(perMinute.length, index + spread)] -= fires;
            slot = passed.next();
        }
        double level = 0;
        for (int minute = 0; minute < perMinute.length; minute++) {
            level += steps[minute];
            perMinute[minute] += level;
        }
    }

    JsonObject view(long fires) {
        return new JsonObject()
                .put("description", timetable.timing().description())
                .putAll(TimingFields.view(timetable))
                .putMillis("jitter_ms", jitter)
                .put("schedules", schedules)
                .put("fires", fires)
                .put("examples", Stream.of(firstName, lastName).distinct().toList());
    }
}

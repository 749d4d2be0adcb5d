package io.sentin8.cron.insight;

import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.util.stream.Stream;

/** Schedules with one timing and jitter, and one target. It knows the first and the last of their names. */
record Cohort(Timetable timetable, Duration jitter, String target, long schedules, String firstName, String lastName) {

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

package io.sentin8.cron.insight;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.db.Top;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of a target's busiest minutes, with the timings that make up most of it. */
public record Peak(Instant at, long fires, List<Cause> timings, long timingsLeftOut) {
    private static final int CAUSES = 5;

    /**
     * The schedules of one timing that are in force in the minute. With jitter, only some of them fire in it.
     *
     * @param filters of the list of schedules, which find exactly these
     * @param examples the first and the last of their names
     */
    public record Cause(
            Timetable timetable,
            Duration jitter,
            long schedules,
            long fires,
            List<String> examples,
            Map<String, String> filters) {
        @JsonValue
        JsonObject view() {
            return new JsonObject()
                    .put("description", timetable.timing().description())
                    .putAll(TimingFields.view(timetable))
                    .putMillis("jitter_ms", jitter)
                    .put("schedules", schedules)
                    .put("fires", fires)
                    .put("examples", examples)
                    .put("filters", filters);
        }
    }

    /** What one cohort adds to the minute. */
    record Share(Cohort cohort, long fires) {}

    static Peak of(Instant minute, List<Share> shares) {
        Top<Cause> causes = Top.of(
                shares.stream()
                        .filter(share -> share.cohort().isLiveIn(minute))
                        .collect(Collectors.groupingBy(share -> share.cohort().filters()))
                        .values()
                        .stream()
                        .map(alike -> cause(minute, alike))
                        .filter(cause -> cause.fires() > 0)
                        .sorted(Comparator.comparingLong(Cause::fires)
                                .reversed()
                                .thenComparing(cause -> cause.examples().get(0))),
                CAUSES);
        return new Peak(minute, shares.stream().mapToLong(Share::fires).sum(), causes.items(), causes.leftOut());
    }

    private static Cause cause(Instant minute, List<Share> alike) {
        List<Cohort> cohorts = alike.stream().map(Share::cohort).toList();
        Cohort largest =
                Collections.max(alike, Comparator.comparingLong(Share::fires)).cohort();
        Map<String, String> filters = largest.filters();
        filters.put(ScheduleFilter.LIVE_AT, minute.toString());
        return new Cause(
                largest.timetable(),
                cohorts.stream().map(Cohort::jitter).max(Duration::compareTo).orElseThrow(),
                cohorts.stream().mapToLong(Cohort::schedules).sum(),
                alike.stream().mapToLong(Share::fires).sum(),
                Stream.of(
                                cohorts.stream().map(Cohort::firstName).min(String::compareTo),
                                cohorts.stream().map(Cohort::lastName).max(String::compareTo))
                        .map(Optional::orElseThrow)
                        .distinct()
                        .toList(),
                filters);
    }
}

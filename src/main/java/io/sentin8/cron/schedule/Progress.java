package io.sentin8.cron.schedule;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.timing.PassedSlots;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a schedule has come.
 *
 * @param nextSlot the first slot that has neither a job nor a recorded skip
 * @param lastSlot the last that has; it never moves back, whatever the clock or the definition does
 */
public record Progress(
        @Nullable Instant nextSlot,
        @Nullable Instant lastSlot,
        @Nullable Instant lastRunAt,
        @Nullable Instant lastSuccessAt,
        int retryCount) {

    /** More than any change of rules moves a local time. */
    private static final Duration LARGEST_SHIFT = Duration.ofHours(3);

    /** Joins a query whose table {@code schedule} has the schedule's key. */
    public static final String JOIN = """
            lateral (select next_slot, last_slot, last_run_at, last_success_at, retry_count, overdue from cron.schedule_state
                     where env = schedule.env and id = schedule.id order by generation desc limit 1) progress""";

    public static Progress from(Row row) {
        return new Progress(
                row.instantOrNull("next_slot"),
                row.instantOrNull("last_slot"),
                row.instantOrNull("last_run_at"),
                row.instantOrNull("last_success_at"),
                row.integer("retry_count"));
    }

    Progress past(PassedSlots slots) {
        return new Progress(slots.next(), slots.latest(), lastRunAt, lastSuccessAt, retryCount);
    }

    Progress headingFor(@Nullable Instant slot) {
        return new Progress(slot, lastSlot, lastRunAt, lastSuccessAt, retryCount);
    }

    /**
     * The stored next slot, where today's rules put it. The search starts just before it, since from the last slot it
     * could find that same local time again.
     */
    public Progress underPresentZoneRules(Timetable timetable, Instant changedAt) {
        if (nextSlot == null) {
            return this;
        }
        Instant from = Collections.max(
                List.of(nextSlot.minus(LARGEST_SHIFT), changedAt, requireNonNullElse(lastSlot, changedAt)));
        return from.isBefore(nextSlot) ? headingFor(timetable.next(from).orElse(null)) : this;
    }

    Progress ranAt(Instant time) {
        return lastRunAt != null && lastRunAt.isAfter(time)
                ? this
                : new Progress(nextSlot, lastSlot, time, lastSuccessAt, retryCount);
    }

    Progress succeededAt(Instant time) {
        return new Progress(nextSlot, lastSlot, lastRunAt, time, 0);
    }

    Progress withRetries(int count) {
        return new Progress(nextSlot, lastSlot, lastRunAt, lastSuccessAt, count);
    }
}

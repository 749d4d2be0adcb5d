package io.sentin8.cron.definition;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.job.Overlap;
import io.sentin8.cron.job.RetryPolicy;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.target.Destination;
import io.sentin8.cron.timing.Timetable;
import io.sentin8.cron.timing.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The part of a definition that firing follows. */
public record Rules(
        Timetable timetable,
        Destination destination,
        RetryPolicy retry,
        Duration timeout,
        Overlap overlap,
        Duration jitter,
        @Nullable Duration maxLateness,
        @Nullable Duration successDeadline) {

    public static final String COLUMNS = """
            schedule_type, cron_expression, timezone, run_at, interval_ms, starts_at, ends_at, base_url, internal_path, queue, job_type,
            max_retries, retry_base_ms, retry_cap_ms, timeout_ms, overlap, jitter_ms, max_lateness_ms,
            success_deadline_ms""";

    /** {@link #delay} in SQL, as milliseconds, for a row of {@code cron.schedule}. */
    public static final String DELAY_MS = """
            case when jitter_ms = 0 then 0 else
                mod(mod(('x' || right(replace(id::text, '-', ''), 16))::bit(64)::bigint, jitter_ms + 1) + jitter_ms + 1, jitter_ms + 1) end""";

    /** When a one-shot fires, in SQL. It waits out a pause. */
    public static final String ONE_SHOT_FIRE = "greatest(run_at + " + DELAY_MS + " * interval '1 ms', resume_at)";

    static @Nullable Rules from(Fields fields) {
        Timetable timetable = TimingFields.from(fields);
        fields.require("target_config");
        Fields config = fields.object("target_config");
        Destination destination = config == null ? null : Destination.from(config);
        RetryPolicy retry = RetryPolicy.from(fields);
        Duration timeout =
                requireNonNullElse(fields.millis("timeout_ms", 1, Duration.ofHours(1)), Duration.ofSeconds(30));
        Overlap overlap = requireNonNullElse(
                fields.text("overlap", Words.oneOf(List.of(Overlap.values()))),
                destination instanceof Destination.Workers ? Overlap.ALLOW : Overlap.SKIP);
        Duration jitter = requireNonNullElse(fields.millis("jitter_ms", 0, Duration.ofDays(1)), Duration.ZERO);
        Duration maxLateness = fields.millis("max_lateness_ms", 1, Duration.ofDays(365));
        Duration successDeadline = fields.millis("success_deadline_ms", 1, Duration.ofDays(365));
        return timetable == null || destination == null
                ? null
                : new Rules(timetable, destination, retry, timeout, overlap, jitter, maxLateness, successDeadline);
    }

    public static Rules from(Row row) {
        return new Rules(
                TimingFields.from(row),
                Destination.from(row),
                RetryPolicy.from(row),
                row.millis("timeout_ms"),
                row.word("overlap", Overlap.class),
                row.millis("jitter_ms"),
                row.millisOrNull("max_lateness_ms"),
                row.millisOrNull("success_deadline_ms"));
    }

    JsonObject view() {
        return TimingFields.view(timetable)
                .put("target_config", destination.view())
                .putAll(retry.view())
                .putMillis("timeout_ms", timeout)
                .put("overlap", overlap)
                .putMillis("jitter_ms", jitter)
                .putMillis("max_lateness_ms", maxLateness)
                .putMillis("success_deadline_ms", successDeadline);
    }

    /** How long after each slot the schedule fires. The random part of its id fixes that for life. */
    public Duration delay(UUID scheduleId) {
        return Duration.ofMillis(Math.floorMod(scheduleId.getLeastSignificantBits(), jitter.toMillis() + 1));
    }

    public Instant fireTime(UUID scheduleId, Instant slot) {
        Instant delayed = slot.plus(delay(scheduleId));
        return delayed.isAfter(Timing.END_OF_TIME) ? slot : delayed;
    }

    /** Empty for a queue. */
    public Optional<CallbackUrl> url() {
        return destination instanceof Destination.Call call ? Optional.of(call.url()) : Optional.empty();
    }
}

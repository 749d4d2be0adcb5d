package io.sentin8.cron.job;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.timing.SlotSpan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A job as the history shows it. A run of skipped slots is one too, under its last slot.
 *
 * @param held whether it waits for its schedule's pause to end
 */
public record Job(
        Origin origin,
        JobStatus status,
        int retryCount,
        @Nullable String reason,
        List<Attempt> attempts,
        @Nullable Instant nextAttemptAt,
        boolean cancelRequested,
        boolean held,
        @Nullable SlotSpan skipped) {
    public Job {
        held &= status == JobStatus.PENDING || status == JobStatus.QUEUED;
    }

    /** Reads a row of the view {@code cron.job} that has the column {@code replies} too. */
    static Job from(Row row) {
        Origin origin = Origin.from(new Environment(row.text("env")), row);
        List<Attempt> attempts = new ArrayList<>(Attempt.read(row.text("attempts")));
        String replies = row.textOrNull("replies");
        if (replies != null) {
            Json.read(replies, JsonNode.class).forEachEntry((number, body) -> {
                int index = Integer.parseInt(number) - 1;
                attempts.set(index, attempts.get(index).withResponseBody(body.asString()));
            });
        }
        Optional.ofNullable(row.instantOrNull("started_at"))
                .map(start ->
                        Attempt.unfailed(start, row.bigintOrNull("duration_ms"), row.integerOrNull("http_status")))
                .ifPresent(attempts::add);
        Instant skippedFrom = row.instantOrNull("skipped_from");
        return new Job(
                origin,
                row.word("status", JobStatus.class),
                row.integer("retry_count"),
                row.textOrNull("reason"),
                attempts,
                row.instantOrNull("next_attempt_at"),
                row.flag("cancel_requested"),
                row.flag("held"),
                skippedFrom == null
                        ? null
                        : new SlotSpan(skippedFrom, origin.scheduledFor(), row.bigint("skipped_count")));
    }

    /** The attempt that completed it. */
    Optional<Attempt> success() {
        return status == JobStatus.COMPLETED ? Optional.of(attempts.get(attempts.size() - 1)) : Optional.empty();
    }

    /** What an event says of the job, but for its payload. */
    public JsonObject eventFields() {
        return view().put("job_id", origin.id());
    }

    public Optional<Attempt> lastFailure() {
        return attempts.stream().filter(attempt -> attempt.reason() != null).reduce((earlier, later) -> later);
    }

    @JsonValue
    public JsonObject view() {
        JsonObject view = new JsonObject()
                .put("id", origin.id())
                .put(Environment.FIELD, origin.environment())
                .put("schedule_id", origin.scheduleId())
                .put("schedule_name", origin.scheduleName())
                .put("status", status)
                .put("trigger", origin.trigger())
                .put("backfill", origin.backfill())
                .put("scheduled_for", origin.scheduledFor())
                .put("idempotency_key", origin.idempotencyKey())
                .put("replay_of", origin.replayOf())
                .put("retry_count", retryCount)
                .put("next_attempt_at", status == JobStatus.PENDING ? nextAttemptAt : null)
                .put("cancel_requested", status == JobStatus.RUNNING && cancelRequested)
                .put("held", held)
                .put("reason", reason)
                .put("attempts", attempts);
        return skipped == null
                ? view
                : view.put("skipped_count", skipped.count())
                        .put("skipped_from", skipped.from())
                        .put("skipped_to", skipped.to());
    }
}

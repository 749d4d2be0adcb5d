package io.sentin8.cron.schedule;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.definition.Definition;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.event.Snapshot;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.IfMatch;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stored schedule, whole. */
public record Schedule(
        UUID id,
        Environment environment,
        Definition definition,
        ScheduleStatus status,
        @Nullable Pause pause,
        Progress progress,
        boolean overdue,
        long version,
        long payloadVersion,
        Instant createdAt,
        Instant updatedAt) {

    public static final String SELECT = "select * from cron.schedule, " + Progress.JOIN;

    public static Schedule from(Row row) {
        ScheduleStatus status = row.word("status", ScheduleStatus.class);
        return new Schedule(
                row.id("id"),
                new Environment(row.text("env")),
                Definition.from(row),
                status,
                status == ScheduleStatus.PAUSED
                        ? new Pause(
                                row.textOrNull("pause_reason"),
                                row.instantOrNull("resume_at"),
                                row.flag("pause_declared"))
                        : null,
                Progress.from(row),
                row.flag("overdue"),
                row.bigint("version"),
                row.bigint("payload_version"),
                row.instant("created_at"),
                row.instant("updated_at"));
    }

    public static Schedule existing(Tx tx, UUID id) {
        return tx.sql()
                .first(SELECT + " where env = cron.env() and id = ?", Schedule::from, id)
                .orElseThrow(() -> Problem.notFound("schedule"));
    }

    public Rules rules() {
        return definition.rules();
    }

    /** The first slot that has neither a job nor a recorded skip. */
    public Optional<Instant> nextSlot() {
        return Optional.ofNullable(progress.nextSlot());
    }

    public RowKey key() {
        return new RowKey(environment, id);
    }

    public PayloadRef payload() {
        return new PayloadRef(key(), payloadVersion, definition.payload().bytes());
    }

    @Nullable
    Instant dueAt() {
        return StateRow.dueAt(id, definition.rules(), pause, progress);
    }

    /** Firing does not move it. */
    public String etag() {
        return IfMatch.etag(String.valueOf(version));
    }

    public @Nullable Instant nextRunAt() {
        return pause == null ? dueAt() : null;
    }

    @JsonValue
    JsonObject view() {
        return new JsonObject()
                .put("id", id)
                .put(Environment.FIELD, environment)
                .putAll(definition.view())
                .put("status", status)
                .putAll(Pause.view(pause))
                .put("next_run_at", nextRunAt())
                .put("last_run_at", progress.lastRunAt())
                .put("last_success_at", progress.lastSuccessAt())
                .put("retry_count", progress.retryCount())
                .put("overdue", overdue)
                .put("version", version)
                .put("created_at", createdAt)
                .put("updated_at", updatedAt);
    }

    /** What events and the audit journal say of the schedule. */
    public Snapshot snapshot() {
        return Snapshot.of(view().put("schedule_id", id), payload());
    }
}

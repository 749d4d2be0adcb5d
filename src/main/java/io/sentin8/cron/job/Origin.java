package io.sentin8.cron.job;

import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.RowKey;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a job. A replay descends from a first job, and sends that job's body under its key.
 *
 * @param requestKey the {@code Idempotency-Key} of a manual run
 * @param backfill whether it runs a skipped slot after all
 */
public record Origin(
        Environment environment,
        UUID id,
        UUID scheduleId,
        String scheduleName,
        Instant scheduledFor,
        Trigger trigger,
        UUID firstJobId,
        Trigger firstTrigger,
        @Nullable UUID replayOf,
        @Nullable String requestKey,
        boolean backfill) {
    public static final String COLUMNS =
            "id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of, request_key, backfill";

    public static Origin ofSlot(RowKey schedule, String scheduleName, Instant slot) {
        return first(schedule, Ids.derived(schedule.id(), slot), scheduleName, slot, Trigger.SCHEDULE, null, false);
    }

    public static Origin manual(RowKey schedule, String scheduleName, Instant now, @Nullable String requestKey) {
        return first(schedule, Ids.random(now), scheduleName, now, Trigger.MANUAL, requestKey, false);
    }

    public static Origin backfill(RowKey schedule, String scheduleName, Instant slot, Instant now) {
        return first(schedule, Ids.random(now), scheduleName, slot, Trigger.MANUAL, null, true);
    }

    private static Origin first(
            RowKey schedule,
            UUID id,
            String name,
            Instant slot,
            Trigger trigger,
            @Nullable String requestKey,
            boolean backfill) {
        return new Origin(
                schedule.environment(),
                id,
                schedule.id(),
                name,
                slot,
                trigger,
                id,
                trigger,
                null,
                requestKey,
                backfill);
    }

    public Origin replay(Instant now) {
        return new Origin(
                environment,
                Ids.random(now),
                scheduleId,
                scheduleName,
                scheduledFor,
                Trigger.REPLAY,
                firstJobId,
                firstTrigger,
                id,
                null,
                false);
    }

    public static Origin from(Environment environment, Row row) {
        UUID id = row.id("id");
        Trigger trigger = row.word("trigger", Trigger.class);
        boolean replay = trigger == Trigger.REPLAY;
        return new Origin(
                environment,
                id,
                row.id("schedule_id"),
                row.text("schedule_name"),
                row.instant("scheduled_for"),
                trigger,
                replay ? row.id("first_job_id") : id,
                replay ? row.word("first_trigger", Trigger.class) : trigger,
                row.idOrNull("replay_of"),
                row.textOrNull("request_key"),
                row.flag("backfill"));
    }

    static Columns<Origin> columns() {
        return RowKey.columns(Origin::key)
                .id("schedule_id", Origin::scheduleId)
                .text("schedule_name", Origin::scheduleName)
                .instant("scheduled_for", Origin::scheduledFor)
                .word("trigger", Origin::trigger)
                .id("first_job_id", origin -> origin.replayOf == null ? null : origin.firstJobId)
                .text("first_trigger", origin -> origin.replayOf == null ? null : Words.of(origin.firstTrigger))
                .id("replay_of", Origin::replayOf)
                .text("request_key", Origin::requestKey)
                .flag("backfill", Origin::backfill);
    }

    public RowKey key() {
        return new RowKey(environment, id);
    }

    public RowKey schedule() {
        return new RowKey(environment, scheduleId);
    }

    public String idempotencyKey() {
        return "schedule:" + scheduleId + ":" + firstJobId;
    }

    /** What the owner receives: the same on every attempt and replay. */
    public JsonObject envelope(Payload payload) {
        return new JsonObject()
                .put("idempotency_key", idempotencyKey())
                .put("schedule_id", scheduleId)
                .put("schedule_name", scheduleName)
                .put("job_id", firstJobId)
                .put(Environment.FIELD, environment)
                .put("scheduled_for", scheduledFor)
                .put("trigger", firstTrigger)
                .put("payload", payload);
    }
}

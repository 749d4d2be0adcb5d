package io.sentin8.cron.job;

import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.tenant.Environment;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a job. A replay descends from a first job, and sends that job's body under its key.
 *
 * @param requestKey the {@code Idempotency-Key} of a manual run, or the mark of a backfill
 */
public record Origin(
        UUID id,
        UUID scheduleId,
        String scheduleName,
        Instant scheduledFor,
        Trigger trigger,
        UUID firstJobId,
        Trigger firstTrigger,
        @Nullable UUID replayOf,
        @Nullable String requestKey) {

    public static final String COLUMNS =
            "id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of, request_key";

    static final String IS_BACKFILL = "coalesce(starts_with(request_key, chr(9)), false)";

    public static Origin ofSlot(UUID scheduleId, String scheduleName, Instant slot) {
        UUID id = Ids.derived(scheduleId, slot);
        return new Origin(id, scheduleId, scheduleName, slot, Trigger.SCHEDULE, id, Trigger.SCHEDULE, null, null);
    }

    public static Origin manual(UUID scheduleId, String scheduleName, Instant now, @Nullable String requestKey) {
        UUID id = Ids.random(now);
        return new Origin(id, scheduleId, scheduleName, now, Trigger.MANUAL, id, Trigger.MANUAL, null, requestKey);
    }

    public static Origin backfill(UUID scheduleId, String scheduleName, Instant slot, Instant now) {
        UUID id = Ids.random(now);
        return new Origin(
                id, scheduleId, scheduleName, slot, Trigger.MANUAL, id, Trigger.MANUAL, null, backfillKey(slot));
    }

    /** It makes a backfill happen once. No caller's key has a tab, and these sort by time. */
    public static String backfillKey(Instant slot) {
        return "\t" + Ids.lowest(slot);
    }

    public boolean isBackfill() {
        return requestKey != null && requestKey.startsWith("\t");
    }

    public Origin replay(Instant now) {
        return new Origin(
                Ids.random(now),
                scheduleId,
                scheduleName,
                scheduledFor,
                Trigger.REPLAY,
                firstJobId,
                firstTrigger,
                id,
                null);
    }

    public static Origin from(Row row) {
        return new Origin(
                row.id("id"),
                row.id("schedule_id"),
                row.text("schedule_name"),
                row.instant("scheduled_for"),
                row.word("trigger", Trigger.class),
                row.id("first_job_id"),
                row.word("first_trigger", Trigger.class),
                row.idOrNull("replay_of"),
                row.textOrNull("request_key"));
    }

    static <T> Columns<T> columns(Function<T, Origin> origin) {
        return new Columns<T>()
                .id("id", origin.andThen(Origin::id))
                .id("schedule_id", origin.andThen(Origin::scheduleId))
                .text("schedule_name", origin.andThen(Origin::scheduleName))
                .instant("scheduled_for", origin.andThen(Origin::scheduledFor))
                .word("trigger", item -> origin.apply(item).trigger())
                .id("first_job_id", origin.andThen(Origin::firstJobId))
                .word("first_trigger", item -> origin.apply(item).firstTrigger())
                .id("replay_of", item -> origin.apply(item).replayOf())
                .text("request_key", item -> origin.apply(item).requestKey());
    }

    public String idempotencyKey() {
        return "schedule:" + scheduleId + ":" + firstJobId;
    }

    /** What the owner receives: the same on every attempt and replay. */
    public JsonObject envelope(Environment environment, Payload payload) {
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

package io.sentin8.cron.deadletter;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.JsonObject;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Republishing or discarding all the letters that match a filter. It goes round the schedules, and takes a few of
 * each one's letters, oldest first.
 *
 * @param count how many matched when it began
 * @param reached the last schedule of this round
 * @param anotherRound whether this round has left letters behind
 */
public record LetterTask(
        UUID id,
        LetterAction action,
        String actor,
        LetterFilter filter,
        boolean latestOnly,
        @Nullable BigDecimal ratePerSecond,
        Status status,
        long count,
        long done,
        @Nullable UUID reached,
        boolean anotherRound)
        implements LetterTasks.Answer {

    /** Where it stands. */
    public enum Status {
        RUNNING,
        FINISHED,
        CANCELLED
    }

    static LetterTask from(Row row) {
        String rate = row.textOrNull("rate_per_second");
        return new LetterTask(
                row.id("id"),
                row.word("action", LetterAction.class),
                row.text("actor"),
                LetterFilter.from(row),
                row.flag("latest_only"),
                rate == null ? null : new BigDecimal(rate),
                row.word("status", Status.class),
                row.bigint("count"),
                row.bigint("done"),
                row.idOrNull("reached"),
                row.flag("another_round"));
    }

    /** What is refused in the end are the letters of deleted schedules, and those that someone else dealt with. */
    public long refused() {
        return status == Status.FINISHED ? Math.max(0, count - done) : 0;
    }

    public Instant createdAt() {
        return Ids.madeAt(id);
    }

    @JsonValue
    JsonObject view() {
        return new JsonObject()
                .put("dry_run", false)
                .put("id", id)
                .put("action", action)
                .put("status", status)
                .put("count", count)
                .put("done", done)
                .put("refused", refused())
                .putAll(filter.view())
                .put("latest_only", latestOnly)
                .put("rate_per_second", ratePerSecond)
                .put("actor", actor)
                .put("created_at", createdAt());
    }
}

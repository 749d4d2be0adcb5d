package io.sentin8.cron.schedule;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The clock of {@code success_deadline_ms}. The first slot after a success starts it, a pause stops it, and any
 * success clears it.
 *
 * @param at when it runs out, while it runs
 * @param left how long it still has, while a pause stops it
 */
record Deadline(@Nullable Instant at, @Nullable Duration left, boolean overdue) {
    static final Deadline NONE = new Deadline(null, null, false);

    /** It has turned if the schedule has become overdue, or has recovered. */
    record Change(UUID id, Deadline deadline, boolean turned) {}

    private static final BatchStatement<Change> UPDATE = new Columns<Change>()
            .id("id", Change::id)
            .instant("deadline_at", change -> change.deadline.at)
            .bigint("deadline_left_ms", change -> change.deadline.left == null ? null : change.deadline.left.toMillis())
            .flag("overdue", change -> change.deadline.overdue)
            .updating(
                    "cron.schedule_state",
                    "id = new.id",
                    "deadline_at = new.deadline_at, deadline_left_ms = new.deadline_left_ms, overdue = new.overdue");

    static Deadline from(Row row) {
        return new Deadline(
                row.instantOrNull("deadline_at"), row.millisOrNull("deadline_left_ms"), row.flag("overdue"));
    }

    static void store(Tx tx, List<Change> changes, Outbox outbox) {
        UPDATE.run(tx.sql(), changes);
        changes.stream()
                .filter(Change::turned)
                .forEach(change -> outbox.add(
                        change.deadline.overdue ? EventType.SCHEDULE_OVERDUE : EventType.SCHEDULE_RECOVERED,
                        change.id,
                        Schedule.existing(tx, change.id).record()));
    }

    Deadline startedIfIdle(Instant end) {
        return equals(NONE) ? new Deadline(end, null, false) : this;
    }

    Deadline checked(Instant now) {
        return at != null && !at.isAfter(now) ? new Deadline(null, null, true) : this;
    }

    /** After a change of the schedule. The time that has been used stays used. */
    Deadline changed(@Nullable Duration oldLength, @Nullable Duration newLength, boolean paused, Instant now) {
        if (oldLength == null || newLength == null) {
            return NONE;
        }
        Duration rest = at == null ? left : Duration.between(now, at);
        if (rest == null) {
            return this;
        }
        Duration newRest = rest.plus(newLength).minus(oldLength);
        return paused ? new Deadline(null, newRest, false) : new Deadline(now.plus(newRest), null, false);
    }
}

package io.sentin8.cron.schedule;

import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Row;
import java.time.Duration;
import java.time.Instant;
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

    static final Columns<Deadline> COLUMNS = new Columns<Deadline>()
            .instant("deadline_at", Deadline::at)
            .bigint("deadline_left_ms", deadline -> deadline.left == null ? null : deadline.left.toMillis())
            .flag("overdue", Deadline::overdue);

    static Deadline from(Row row) {
        return new Deadline(
                row.instantOrNull("deadline_at"), row.millisOrNull("deadline_left_ms"), row.flag("overdue"));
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

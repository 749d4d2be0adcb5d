package io.sentin8.cron.lifecycle;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Progress;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.Interval;
import io.sentin8.cron.timing.Timetable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A deleted interval schedule of the same name and length as a new one, which has settled the new one's first slot. */
record Predecessor(Instant lastSlot, Payload payload) {
    private static final String LATEST_DELETED =
            "select last_slot, payload from (select env, id, payload from cron.schedule"
                    + " where env = cron.env() and status = 'deleted' and name = ? and interval_ms = ? order by id desc limit 1) schedule, "
                    + Progress.JOIN + " where last_slot >= ?";

    /** The slot that the draft must not fire again, if any. Asking for it with another payload is a conflict. */
    static @Nullable Instant settledSlot(Tx tx, Draft draft, Instant now) {
        Timetable timetable = draft.definition().rules().timetable();
        if (!(timetable.timing() instanceof Interval interval)) {
            return null;
        }
        Predecessor found = timetable
                .first(now)
                .filter(slot -> !slot.isAfter(now))
                .flatMap(slot -> tx.sql()
                        .first(
                                LATEST_DELETED,
                                Predecessor::from,
                                draft.name(),
                                interval.length().toMillis(),
                                slot))
                .orElse(null);
        if (found != null && !found.payload.equals(draft.definition().payload())) {
            throw Problem.conflict(
                    draft.fields().path("payload"),
                    "the slot " + found.lastSlot + " of " + draft.name()
                            + " already had a job with another payload; set starts_at to "
                            + found.lastSlot.plus(interval.length()) + " or later");
        }
        return found == null ? null : found.lastSlot;
    }

    private static Predecessor from(Row row) {
        return new Predecessor(row.instant("last_slot"), new Payload(row.text("payload")));
    }
}

package io.sentin8.cron.schedule;

import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** Where to find one kind of due work. The queries first take the arguments that tell its lines apart. */
public record DueRows(String lockDue, String nextDue) {
    /** By whether they are paused. */
    public static final DueRows SCHEDULES = of("id", "cron.schedule_state where paused = ?");

    /** All in one line. */
    public static final DueRows DEADLINES =
            of("id", "(select id, deadline_at as due_at from cron.schedule_state) state where true");

    /** By status and target. */
    public static final DueRows JOBS = of("schedule_id", "cron.open_job where status = ? and target = ?");

    /** The row of a line that is due first. */
    public record Head(UUID id, UUID scheduleId, Instant dueAt) {}

    private static DueRows of(String scheduleId, String rows) {
        String select = "select id, " + scheduleId + " as schedule_id, due_at from " + rows;
        return new DueRows(
                ScheduleLocks.tryingEach(select + " and due_at <= ? order by due_at"),
                select + " and due_at is not null order by due_at limit 1");
    }

    public Optional<Head> head(Tx tx, Object... line) {
        return tx.sql()
                .first(nextDue, row -> new Head(row.id("id"), row.id("schedule_id"), row.instant("due_at")), line);
    }
}

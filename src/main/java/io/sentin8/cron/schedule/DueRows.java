package io.sentin8.cron.schedule;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The rows behind {@link Due} work, earliest first. Each search begins at the work's due time, and not at the start of
 * the index, where the entries of all that is done may still lie.
 */
public final class DueRows {
    /** A due row whose schedule is now locked: a job, or the schedule itself. The bytes are what reading a job may take. */
    public record Locked(RowKey row, RowKey schedule, int bytes) {
        static final String OF_A_JOB = "id, schedule_id, payload_bytes + octet_length(attempts) as bytes";

        static Locked from(Environment environment, Row row) {
            return new Locked(
                    new RowKey(environment, row.id("id")),
                    new RowKey(environment, row.id("schedule_id")),
                    row.integer("bytes"));
        }
    }

    /** At most so many of the rows of some work. */
    public record Wanted(Due due, int most) {}

    /** The row that is due first. */
    public record Head(UUID id, UUID scheduleId, Instant dueAt) {}

    private static final String STATES =
            "select id, id as schedule_id, 0 as bytes, %s as due_at from cron.schedule_state where env = new.env";

    /** The database works out a job's {@code due_at}: its next attempt or, while it runs, the end of its lease. */
    private static final String JOBS = "select " + Locked.OF_A_JOB + ", due_at from cron.open_job where env = new.env";

    private static final Map<Due.Kind, DueRows> BY_KIND = Map.of(
            Due.Kind.CLAIM, new DueRows(STATES.formatted("due_at") + " and not paused"),
            Due.Kind.RESUME, new DueRows(STATES.formatted("due_at") + " and paused"),
            Due.Kind.DEADLINE, new DueRows(STATES.formatted("deadline_at")),
            Due.Kind.START, new DueRows(JOBS + " and status = 'pending' and target = new.subject"),
            Due.Kind.RESCUE,
                    new DueRows(
                            JOBS
                                    + " and status = 'running' and schedule_id = new.subject::uuid order by generation, lane offset 0"));

    private final BatchQuery<Wanted> lockFirst;
    private final BatchQuery<Due> head;

    private DueRows(String rows) {
        String sinceDue = "select * from (" + rows + ") due where due_at >= new.since";
        lockFirst = new Columns<Wanted>()
                .all(columns(), Wanted::due)
                .integer("most", Wanted::most)
                .lookingUp("""
                select id, schedule_id, bytes from (%s and due_at <= ? order by due_at offset 0) candidate
                where case when schedule_id <> all(?::uuid[]) then %s end
                limit new.most""".formatted(sinceDue, ScheduleLocks.trying("schedule_id")));
        head = columns().lookingUp(sinceDue + " and schedule_id <> all(?::uuid[]) order by due_at limit 1");
    }

    private static Columns<Due> columns() {
        return Environment.<Due>column(due -> due.work().environment())
                .text("subject", due -> due.work().subject())
                .instant("since", Due::at);
    }

    public static DueRows of(Due.Kind kind) {
        return requireNonNull(BY_KIND.get(kind));
    }

    /**
     * Locks the schedules of rows that are due by a time, passing over those that others hold or that are to be left
     * alone. It stops at so many rows in all. Answers them by their work, in the order of the list.
     */
    public Map<Due, List<Locked>> tryToLock(
            Scope scope, List<Wanted> wanted, Instant dueBy, Set<UUID> leftAlone, int most) {
        Map<Due, List<Locked>> found = new LinkedHashMap<>();
        lockFirst.forEach(
                most,
                scope.sql(),
                wanted,
                (each, row) -> found.computeIfAbsent(each.due(), first -> new ArrayList<>())
                        .add(Locked.from(each.due().work().environment(), row)),
                dueBy,
                SqlArray.ids(leftAlone));
        return found;
    }

    /**
     * Work that has no row left is not in the answer. Schedules that are to be left alone do not count, or every search
     * would begin at their time. A poll brings them back.
     */
    public Map<Due, Head> heads(Scope scope, List<Due> work, Set<UUID> leftAlone) {
        Map<Due, Head> heads = new HashMap<>();
        head.forEach(
                work.size(),
                scope.sql(),
                work,
                (due, row) -> heads.put(due, new Head(row.id("id"), row.id("schedule_id"), row.instant("due_at"))),
                SqlArray.ids(leftAlone));
        return heads;
    }
}

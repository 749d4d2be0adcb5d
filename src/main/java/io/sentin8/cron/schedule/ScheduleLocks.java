package io.sentin8.cron.schedule;

import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.tenant.Tx;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * The advisory locks on schedules. Whoever changes a schedule, its jobs or its dead letters holds its lock, and reads
 * them only in a later statement, so that what is read is current. Whoever waits for several locks takes them in the order of their ids,
 * and the engine never waits, so nobody deadlocks.
 */
public final class ScheduleLocks {
    private static final String WAIT_FOR_ONE =
            "select pg_advisory_xact_lock(uuid_hash_extended(id, 0)) from cron.schedule where env = cron.env() and id = ?";

    /** Names share 64 locks in each environment, because a batch of 1,000 would strain the server's lock table. */
    private static final String WAIT_FOR_NAMES = """
            select pg_advisory_xact_lock(hashtext(cron.env()), bucket)
            from (select distinct hashtext(name) & 63 as bucket from unnest(?::text[]) name order by 1) buckets""";

    private static final String WAIT_FOR_JOBS = """
            select *, pg_advisory_xact_lock(uuid_hash_extended(schedule_id, 0))
            from (select job.* from unnest(?::uuid[]) wanted(id),
                  lateral (select %s from cron.open_job where env = cron.env() and id = wanted.id limit 1) job
                  order by schedule_id) jobs""".formatted(DueRows.Locked.OF_A_JOB);

    private static final String WAIT_FOR_EACH =
            "select pg_advisory_xact_lock(uuid_hash_extended(id, 0)) from (select distinct unnest(?::uuid[]) as id order by 1) schedules";

    private static final String WAIT_TO_APPLY = "select pg_advisory_xact_lock(hashtext(cron.env()), -3)";

    private static final BatchQuery<RowKey> TRY_EACH =
            RowKey.lookingUp("select where " + trying("new.id") + " offset 0");

    private ScheduleLocks() {}

    /** An environment's applies take turns, since their prefixes may overlap. */
    public static void awaitTurnToApply(Tx tx) {
        tx.sql().execute(WAIT_TO_APPLY);
    }

    /** For ids that the transaction has read from its own environment. */
    public static void awaitEach(Tx tx, Collection<UUID> ids) {
        tx.sql().execute(WAIT_FOR_EACH, SqlArray.ids(ids));
    }

    /** Locks the schedules of those jobs that have not ended, and answers those jobs. */
    public static List<DueRows.Locked> awaitOfJobs(Tx tx, Collection<UUID> jobIds) {
        return tx.sql().query(WAIT_FOR_JOBS, row -> DueRows.Locked.from(tx.environment(), row), SqlArray.ids(jobIds));
    }

    /** Answers those that it could lock without waiting. */
    public static List<RowKey> tryEach(Scope scope, List<RowKey> schedules) {
        return TRY_EACH.run(scope.sql(), schedules, (key, row) -> key);
    }

    /** False if the environment has no such schedule. */
    static boolean await(Tx tx, UUID id) {
        return !tx.sql().query(WAIT_FOR_ONE, row -> true, id).isEmpty();
    }

    public static void awaitNames(Tx tx, Collection<String> names) {
        tx.sql().execute(WAIT_FOR_NAMES, SqlArray.texts(names));
    }

    /** The condition that tries a schedule's lock. It must meet only rows that are wanted, so it goes outside a fence. */
    static String trying(String scheduleId) {
        return "pg_try_advisory_xact_lock(uuid_hash_extended(" + scheduleId + ", 0))";
    }
}

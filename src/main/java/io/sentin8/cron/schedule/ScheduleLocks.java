package io.sentin8.cron.schedule;

import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.tenant.Tx;
import java.util.Collection;
import java.util.UUID;

/**
 * The advisory locks on schedules. Whoever changes a schedule, its jobs or its dead letters holds its lock, and reads
 * them only in a later statement, so that what is read is current. A request waits for one lock; the engine takes
 * many and never waits, so the two cannot deadlock.
 */
public final class ScheduleLocks {
    private static final String WAIT_FOR_ONE =
            "select pg_advisory_xact_lock(uuid_hash_extended(id, 0)) from cron.schedule_state where id = ?";

    /** Names share 64 locks in each environment, because a batch of 1,000 would strain the server's lock table. */
    private static final String WAIT_FOR_NAMES = """
            select pg_advisory_xact_lock(hashtext(current_setting('cron.env')), bucket)
            from (select distinct hashtext(name) & 63 as bucket from unnest(?::text[]) name order by 1) buckets""";

    private ScheduleLocks() {}

    /** False if the environment has no such schedule. */
    static boolean await(Tx tx, UUID id) {
        return !tx.sql().query(WAIT_FOR_ONE, row -> true, id).isEmpty();
    }

    static void awaitNames(Tx tx, Collection<String> names) {
        tx.sql().execute(WAIT_FOR_NAMES, SqlArray.texts(names));
    }

    /**
     * Turns a query with a column {@code schedule_id} into one for the first rows whose schedules it could lock. That
     * takes two more arguments: schedules to leave alone, and how many rows. The offset keeps the planner from trying
     * locks on rows that it then drops.
     */
    public static String tryingEach(String candidates) {
        return "select * from (" + candidates + " offset 0) candidate"
                + " where case when schedule_id <> all(?::uuid[]) then pg_try_advisory_xact_lock(uuid_hash_extended(schedule_id, 0)) end"
                + " limit ?";
    }
}

package io.sentin8.cron.schedule;

import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.tenant.Tx;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The advisory locks on schedules. Whoever changes a schedule, its jobs or its dead letters holds its lock, and reads
 * them only in a later statement, so that what is read is current. Whoever waits for several locks takes them in the order of their ids,
 * and the engine never waits, so nobody deadlocks.
 */
public final class ScheduleLocks {
    private static final String WAIT_FOR_ONE =
            "select pg_advisory_xact_lock(uuid_hash_extended(id, 0)) from cron.schedule_state where id = ?";

    /** Names share 64 locks in each environment, because a batch of 1,000 would strain the server's lock table. */
    private static final String WAIT_FOR_NAMES = """
            select pg_advisory_xact_lock(hashtext(current_setting('cron.env')), bucket)
            from (select distinct hashtext(name) & 63 as bucket from unnest(?::text[]) name order by 1) buckets""";

    private static final String WAIT_FOR_JOBS = """
            select pg_advisory_xact_lock(uuid_hash_extended(schedule_id, 0))
            from (select distinct schedule_id
                  from unnest(?::uuid[]) wanted(id), lateral (select schedule_id from cron.open_job where id = wanted.id limit 1) job
                  order by 1) schedules""";

    private static final String WAIT_FOR_EACH =
            "select pg_advisory_xact_lock(uuid_hash_extended(id, 0)) from (select distinct unnest(?::uuid[]) as id order by 1) schedules";

    private static final String WAIT_TO_APPLY =
            "select pg_advisory_xact_lock(hashtext(current_setting('cron.env')), -3)";

    private ScheduleLocks() {}

    /** An environment's applies take turns, since their prefixes may overlap. */
    static void awaitTurnToApply(Tx tx) {
        tx.sql().execute(WAIT_TO_APPLY);
    }

    /** For ids that the transaction has read from its own environment. */
    public static void awaitEach(Tx tx, Collection<UUID> ids) {
        tx.sql().execute(WAIT_FOR_EACH, SqlArray.ids(ids));
    }

    /** Locks the schedules of those jobs that have not ended. */
    public static void awaitOfJobs(Tx tx, Collection<UUID> jobIds) {
        tx.sql().execute(WAIT_FOR_JOBS, SqlArray.ids(jobIds));
    }

    /** Runs a query made by {@link #tryingEach}. Answers its ids, each with the id of its schedule. */
    public static Map<UUID, UUID> tryEach(Tx tx, String query, Set<UUID> leftAlone, int limit, Object... arguments) {
        Object[] all = Stream.concat(Stream.of(arguments), Stream.of(SqlArray.ids(leftAlone), limit))
                .toArray();
        Map<UUID, UUID> found = new LinkedHashMap<>();
        tx.sql()
                .query(query, row -> Map.entry(row.id("id"), row.id("schedule_id")), all)
                .forEach(pair -> found.put(pair.getKey(), pair.getValue()));
        return found;
    }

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

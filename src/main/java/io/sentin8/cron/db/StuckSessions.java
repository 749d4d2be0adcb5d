package io.sentin8.cron.db;

import java.time.Duration;

/**
 * Ends the sessions of nodes that froze or were cut off in the middle of a statement, and so frees their locks.
 * The server's own timeout covers only sessions that are between statements.
 */
public final class StuckSessions {
    private static final String END = """
            select pg_terminate_backend(pid) from (
                select pid from pg_stat_activity
                where usename = current_user and datname = current_database() and application_name = 'sentin8-cron'
                  and state = 'active' and wait_event in ('ClientRead', 'ClientWrite')
                  and query_start < now() - make_interval(secs => ?)
                offset 0) stuck""";

    private StuckSessions() {}

    /** Answers how many there were. */
    public static int end(Database database, Duration olderThan) {
        return database.inTransaction(session -> session.query(END, row -> true, olderThan.toSeconds()))
                .size();
    }
}

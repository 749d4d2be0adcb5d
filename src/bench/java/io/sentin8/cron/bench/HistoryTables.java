package io.sentin8.cron.bench;

/** The product's tables that grow with each fire. They are found by leaving the others out, as releases name them differently. */
final class HistoryTables {
    private static final String ALL = """
            from pg_stat_user_tables where schemaname = 'cron'
            and relname not in ('schedule', 'schedule_state', 'schedule_label', 'open_job', 'audit')""";

    private HistoryTables() {}

    /** With their indexes and TOAST. */
    static double bytes(Database database) {
        return database.number("select sum(pg_total_relation_size(relid)) " + ALL);
    }

    static double deletedRows(Database database) {
        return database.number("select sum(n_tup_del) " + ALL);
    }

    static double deletedJobs(Database database) {
        return database.number("select sum(n_tup_del) " + ALL + " and relname = 'ended_job'");
    }
}

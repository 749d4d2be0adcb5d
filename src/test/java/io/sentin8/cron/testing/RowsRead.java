package io.sentin8.cron.testing;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** Measures work in rows, which unlike time does not depend on the machine. */
public final class RowsRead {
    private static final String ROWS_READ = """
            select (select sum(idx_tup_read) from pg_stat_user_indexes) + (select sum(seq_tup_read) from pg_stat_user_tables)""";

    private RowsRead() {}

    /** A session reports its counts when it ends, so this replaces the rig's nodes. */
    public static long soFar(Rig rig) throws IOException, SQLException {
        return soFar(rig, ROWS_READ);
    }

    /** The same, by another query of the server's statistics. */
    public static long soFar(Rig rig, String query) throws IOException, SQLException {
        rig.stopNodes();
        try (Connection connection = TestDatabase.superuser()) {
            TestDatabase.column(
                    connection,
                    "select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = 'cron_service'");
            long rows = Long.parseLong(TestDatabase.column(connection, query).get(0));
            rig.addNode(Map.of());
            return rows;
        }
    }
}

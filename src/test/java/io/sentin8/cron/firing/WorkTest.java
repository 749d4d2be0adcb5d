package io.sentin8.cron.firing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts rows, not time. A statement that scans an environment for each row of its batch reads a hundred times more. */
class WorkTest {
    private static final String ROWS_READ = """
            select (select sum(idx_tup_read) from pg_stat_user_indexes) + (select sum(seq_tup_read) from pg_stat_user_tables)""";

    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(ints = {200, 500})
    void aBurstReadsAFewRowsForEachScheduleEvenWhenStatisticsCallTheTablesEmpty(int status)
            throws IOException, SQLException {
        TestDatabase.execute("truncate cron.schedule"); // the service never empties it, as the rig does
        TestDatabase.execute("vacuum analyze");
        rig.owner.answers(status, "");
        long before = rowsRead();

        rig.createMany(rig.access, 1_000, Rig.EVERY_MINUTE + ", 'max_retries': 0");
        rig.createMany(rig.access, 1_000, "'run_at': '2100-01-04T10:01:00Z', 'max_retries': 0");
        rig.tickAt("10:01:00");
        rig.events();
        rig.setTime(Rig.time("10:00:00").plus(Duration.ofDays(31)));
        rig.node().removeExpired();

        assertThat(rig.owner.calls()).hasSize(2_000);
        assertThat((rowsRead() - before) / 2_000).isBetween(1L, 60L);
    }

    /** A session reports its counts when it ends. */
    private long rowsRead() throws IOException, SQLException {
        rig.stopNodes();
        try (Connection connection = TestDatabase.superuser()) {
            TestDatabase.column(
                    connection,
                    "select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = 'cron_service'");
            long rows =
                    Long.parseLong(TestDatabase.column(connection, ROWS_READ).get(0));
            rig.addNode(Map.of());
            return rows;
        }
    }
}

package io.sentin8.cron.firing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.RowsRead;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts rows, not time. A statement that scans an environment for each row of its batch reads a hundred times more. */
class WorkTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(ints = {200, 500})
    void aBurstReadsAFewRowsForEachScheduleEvenWhenStatisticsCallTheTablesEmpty(int status)
            throws IOException, SQLException {
        TestDatabase.execute("truncate cron.schedule"); // the service never empties it, as the rig does
        TestDatabase.execute("vacuum analyze");
        rig.owner.answers(status, "");
        long before = RowsRead.soFar(rig);

        rig.createMany(rig.access, 1_000, Rig.EVERY_MINUTE + ", 'max_retries': 0");
        rig.createMany(rig.access, 1_000, "'run_at': '2100-01-04T10:01:00Z', 'max_retries': 0");
        rig.tickAt("10:01:00");
        rig.events();
        rig.setTime(Rig.time("10:00:00").plus(Duration.ofDays(31)));
        rig.node().removeExpired();

        assertThat(rig.owner.calls()).hasSize(2_000);
        assertThat((RowsRead.soFar(rig) - before) / 2_000).isBetween(1L, 60L);
    }
}

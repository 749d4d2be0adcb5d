package io.sentin8.cron.queue;

import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.TestDatabase.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.job.QueueNotice;
import io.sentin8.cron.schedule.DuePoll;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.testing.Pooler;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.ServerPair;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueListenerTest {
    @RegisterExtension
    final Programs programs = new Programs();

    @RegisterExtension
    final Rig rig = new Rig();

    private final List<QueueNotice> heard = new CopyOnWriteArrayList<>();

    @Test
    void behindPgBouncerItLeavesNoSessionListeningAndStillFindsJobs() throws IOException, SQLException {
        DatabaseLogin pooled = Pooler.start(programs, 1);
        try (Database database = Database.forRequests(pooled, 1);
                QueueListener listener = new QueueListener(
                        pooled, new DuePoll(database, rig.node().clock()), () -> true, heard::add);
                Connection stranger = pooled.connect()) {
            listener.listen();
            assertThat(column(stranger, "select pg_listening_channels()")).isEmpty();

            listener.keepListening();
            rig.create("'run_at': '2100-01-04T10:00:30Z', 'target_config': {'queue': 'mail', 'job_type': 'digest'}");
            rig.tick();
            patiently().until(() -> !heard.isEmpty());
        }
    }

    @Test
    void itLeavesAServerThatTurnedReadOnlyAndListensOnTheNewPrimary() throws IOException, SQLException {
        try (ServerPair servers = new ServerPair(programs);
                Database database = Database.forRequests(servers.service(), 1);
                QueueListener listener = new QueueListener(
                        servers.service(), new DuePoll(database, rig.node().clock()), () -> false, heard::add);
                Connection oldPrimary = servers.superuser()) {
            servers.startStandby();
            listener.keepListening();
            notifyUntilHeard(oldPrimary, "before");

            TestDatabase.alterSystem(oldPrimary, "default_transaction_read_only = on");
            servers.promoteStandby();

            try (Connection newPrimary = servers.superuser()) {
                notifyUntilHeard(newPrimary, "after");
            }
        }
    }

    private void notifyUntilHeard(Connection server, String queue) {
        patiently().until(() -> {
            TestDatabase.execute(
                    server, "notify " + QueueNotice.CHANNEL + ", 'prod " + queue + " 2100-01-04T10:00:30Z'");
            return heard.stream().anyMatch(jobs -> jobs.queue().name().equals(queue));
        });
    }
}

package io.sentin8.cron.db;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.testing.Link;
import io.sentin8.cron.testing.Pooler;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.PGConnection;

class ConnectionsTest {
    @RegisterExtension
    final Programs programs = new Programs();

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void nodesWorkThroughPgBouncerInTransactionModeAndLeaveNothingInItsSessions() throws IOException, SQLException {
        DatabaseLogin pooled = Pooler.start(programs, 3);
        SchemaCheck.run(pooled);
        rig.stopNodes();
        List<Node> nodes = Stream.generate(() -> rig.addNode(Map.of("CRON_DB_URL", pooled.url())))
                .limit(2)
                .toList();

        rig.createMany(rig.access, 300, Rig.EVERY_MINUTE);
        rig.setTime("10:01:00");
        race(2, index -> Rig.tick(nodes.get(index)));

        assertThat(rig.owner.calls().stream().map(call -> call.header("Idempotency-Key")))
                .hasSize(300)
                .doesNotHaveDuplicates();
        assertThat(rig.history()).containsOnly("10:01:00 completed");
        assertThat(rig.events()).hasSize(600);
        try (Connection stranger = pooled.connect()) {
            assertThat(TestDatabase.column(
                            stranger, "select current_setting('enable_seqscan') || count(*) from cron.schedule"))
                    .containsExactly("on0");
        }
    }

    @Test
    void aStartWhoseCommitReplyIsLostIsHandedBackAndCostsNoAttempt() throws IOException {
        try (Link link = new Link(TestDatabase.SERVICE)) {
            rig.create("'run_at': '2100-01-04T10:00:30Z', 'max_retries': 0");
            Node node = rig.addNode(Map.of("CRON_DB_URL", link.url()));
            CompletableFuture<Boolean> lost = link.loseACommitReply();
            assertThat(refusal(() -> Rig.tick(node))).startsWith("503");
            assertThat(lost).isDone();
            assertThat(rig.history()).containsExactly("10:00:30 running");

            Rig.tick(node);
            Rig.tick(node);
            assertThat(each(rig.jobs(), "status", "attempts/0/http_status")).containsExactly("completed 200");
            assertThat(rig.owner.calls()).hasSize(1);
        }
    }

    @Test
    void theLocksOfANodeThatFrozeInMidStatementAreFreed() throws SQLException {
        try (Connection frozen = TestDatabase.SERVICE.connect();
                Connection other = TestDatabase.SERVICE.connect();
                Database database = Database.forRequests(TestDatabase.SERVICE, 1)) {
            frozen.unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("copy (select pg_advisory_xact_lock(7), generate_series(1, 1e8::int)) to stdout")
                    .readFromCopy();
            assertThat(StuckSessions.end(database, Duration.ofMinutes(1))).isZero();
            assertThat(TestDatabase.column(other, "select pg_try_advisory_xact_lock(7)"))
                    .containsExactly("f");

            patiently().until(() -> StuckSessions.end(database, Duration.ofSeconds(1)) == 1);
            patiently()
                    .until(() -> TestDatabase.column(other, "select pg_try_advisory_xact_lock(7)")
                            .equals(List.of("t")));
        }
    }
}

package io.sentin8.cron.health;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.fleet.Explain;
import io.sentin8.cron.testing.DirectWorker;
import io.sentin8.cron.testing.LoggedLines;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeHealthTest {
    @RegisterExtension
    final Rig rig = new Rig();

    /** A transaction for each. One that granted and then waited for the table could deadlock with a vacuum, which waits for the grant. */
    @AfterEach
    void mendTheSchema() {
        TestDatabase.execute("alter table cron.open_job drop constraint if exists broken");
        TestDatabase.execute("grant insert, update on cron.open_job to cron_service");
        TestDatabase.execute("grant insert on cron.ended_job to cron_service");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1  | revoke insert on cron.open_job from cron_service                          | Firing fails in every batch: permission denied for table open_job
            50 | revoke insert on cron.open_job from cron_service                          | Firing fails in every batch: permission denied for table open_job
            2  | alter table cron.open_job add constraint broken check (false) not valid   | Firing fails in every batch: new row for relation "open_job" violates check constraint "broken"
            1  | revoke insert on cron.ended_job from cron_service                         | Recording fails in every batch: permission denied for table ended_job
            """)
    void whileNoBatchSucceedsANodeIsDownWithTheCauseAndAfterwardsItHeals(int schedules, String damage, String cause) {
        rig.createMany(rig.access, schedules, EVERY_MINUTE);
        TestDatabase.execute(damage);
        try (LoggedLines log = new LoggedLines()) {
            rig.tickAt("10:01:00");
            rig.tickAt("10:01:11");
            rig.startTicker();
            patiently().until(() -> report().causes().equals(List.of(cause)));
            rig.node().nodeHealth().check();
            rig.node().nodeHealth().check();

            assertThat(log.lines()).hasSizeLessThan(6).containsOnlyOnce("This node is down. " + cause);
        }
        mendTheSchema();
        rig.tickAt("10:01:22");

        patiently().until(() -> rig.jobs("status=completed").size() == schedules && report().isUp());
        assertThat(report().warnings()).isEmpty();
    }

    @Test
    void aNodeThatCanLeaseNothingSaysSoToWorkersAndInItsHealth() {
        rig.create(EVERY_MINUTE + ", 'target_config': {'queue': 'mail', 'job_type': 'x'}");
        rig.tickAt("10:01:00");
        TestDatabase.execute("revoke update on cron.open_job from cron_service");
        rig.node().waitingWorkers().lease(rig.access, "mail", body("{}"), new DirectWorker(false));
        rig.setTime("10:01:11");

        assertThat(Rig.refusal(() ->
                        rig.node().waitingWorkers().lease(rig.access, "mail", body("{}"), new DirectWorker(false))))
                .isEqualTo("503 No job can be leased: permission denied for table open_job");
        assertThat(report().causes()).contains("Leasing fails in every batch: permission denied for table open_job");
    }

    @Test
    void aRunningNodeThatLosesSightOfDueWorkIsDown() {
        TestDatabase.execute("alter function cron.due_schedules owner to cron_owner");
        try {
            rig.node().nodeHealth().check();
        } finally {
            TestDatabase.execute("alter function cron.due_schedules owner to sentin8_cron_engine");
        }

        assertThat(report().causes().get(0))
                .startsWith("Due work cannot be seen: the function cron.due_schedules belongs to cron_owner");
    }

    @Test
    void aNodeOnAReadOnlyDatabaseIsDown() {
        TestDatabase.execute("alter role cron_service set default_transaction_read_only = on");
        try {
            assertThat(fields(
                            shown(rig.addNode(Map.of()).nodeHealth().report().view()),
                            "status",
                            "database",
                            "causes/0"))
                    .isEqualTo("down read_only The database is read-only");
        } finally {
            TestDatabase.execute("alter role cron_service reset default_transaction_read_only");
        }
    }

    @Test
    void oneBadScheduleIsAWarningThatQuotesNothingOfIt() {
        rig.create(EVERY_MINUTE);
        TestDatabase.execute("update cron.schedule set timezone = 'Private/Zone'");

        rig.tickAt("10:01:00");
        rig.tickAt("10:01:11");
        rig.startTicker();

        patiently().until(() -> report().isUp());
        assertThat(report().warnings())
                .singleElement()
                .asString()
                .startsWith("Firing fails for 1 schedule: ")
                .doesNotContain("Private");
    }

    @Test
    void schedulesThatGoOnFailingBesideOneThatFiresKeepNoNodeDown() {
        rig.createMany(rig.access, 12, EVERY_MINUTE);
        TestDatabase.execute("update cron.schedule set timezone = 'Gone/Missing'");
        rig.create("'run_at': '2100-01-04T10:01:05Z'");

        Stream.of("10:01:00", "10:01:05", "10:01:11", "10:01:22").forEach(rig::tickAt);
        rig.startTicker();

        patiently().until(() -> report().isUp());
        assertThat(report().warnings()).singleElement().asString().startsWith("Firing fails for 12 schedules");
    }

    @Test
    void oneSuccessLongAgoHidesNoStall() {
        rig.createMany(rig.access, 2, EVERY_MINUTE);
        TestDatabase.execute("alter table cron.open_job add constraint broken check (trigger <> 'schedule') not valid");
        rig.tickAt("10:01:00");
        rig.run(rig.create("'cron_expression': '@yearly'"));
        rig.tick();

        for (int seconds = 11; seconds <= 132; seconds += 11) {
            assertThat(rig.node().engine().unfired().stall()).isEmpty();
            rig.setTime(Rig.time("10:01:00").plusSeconds(seconds));
            rig.tick();
        }

        assertThat(report().causes().get(0)).startsWith("Firing fails in every batch: new row");
    }

    @Test
    void aRecorderWithoutAThreadTakesTheNodeDownUntilItGetsOne() {
        AtomicInteger loops = new AtomicInteger();
        ExecutorService threads = Executors.newCachedThreadPool();
        assertThatThrownBy(() -> rig.node().engine().keepRunning(loop -> {
                    if (loops.incrementAndGet() == 2) {
                        throw new IllegalStateException("No thread is left");
                    }
                    threads.execute(loop);
                }))
                .hasMessage("No thread is left");
        threads.shutdown();

        patiently().until(() -> report().causes().contains("The recorder has no thread"));
        assertThat(rig.node().engine().health().hangsFor(Duration.ofSeconds(4))).isTrue();

        rig.startTicker();
        patiently().until(() -> report().isUp() && !rig.node().engine().health().hangsFor(Duration.ofSeconds(4)));
    }

    @Test
    void slotsThatWereSettledInTheFutureShowInHealthTheLogAndExplain() {
        UUID id = rig.create("'interval_ms': 5000");
        rig.tickAt("12:00:30");
        rig.node().nodeHealth().check();
        assertThat(report().warnings()).isEmpty();
        rig.setTime("10:00:34");
        String warning =
                "The database's clock was ahead, so slots up to 2100-01-04T12:00:30Z are settled already and will not fire then. Schedules affected: 1";

        try (LoggedLines log = new LoggedLines()) {
            rig.node().nodeHealth().check();
            assertThat(log.lines()).contains(warning);
        }
        Node restarted = rig.addNode(Map.of());
        restarted.nodeHealth().check();

        assertThat(restarted.nodeHealth().report().warnings()).containsExactly(warning);
        assertThat(fields(
                        shown(new Explain(rig.transactions())
                                .explain(rig.access, id, query("at=" + Rig.time("11:00:00")))),
                        "explanation"))
                .startsWith("That time has not come, but the slot was settled while the database's clock was ahead");
        rig.setTime("12:00:31");
        assertThat(report().warnings()).isEmpty();
    }

    private NodeHealth.Report report() {
        return rig.node().nodeHealth().report();
    }
}

package io.sentin8.cron.firing;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.query;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.fleet.Apply;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.fleet.Explain;
import io.sentin8.cron.health.EnvironmentCounts;
import io.sentin8.cron.insight.Trouble;
import io.sentin8.cron.job.History;
import io.sentin8.cron.lifecycle.Runs;
import io.sentin8.cron.queue.Queues;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.testing.DirectWorker;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.RowsRead;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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

    /** A poll by hand is always a full pass, which a running node makes only now and then. So its indexes are left out. */
    @Test
    void underAHeldSnapshotAFireReadsNoMoreRowsAsTimeGoesOn() throws IOException, SQLException {
        String rowsRead = "select sum(idx_tup_read) from pg_stat_user_indexes where indexrelname not like '%_wake'";
        rig.createMany(rig.access, 20, Rig.EVERY_MINUTE);
        List<Long> counts = new ArrayList<>(List.of(RowsRead.soFar(rig, rowsRead)));
        try (Connection backup = TestDatabase.superuser()) {
            TestDatabase.execute(backup, "begin isolation level repeatable read; select from cron.feed");
            for (int minute = 1; minute <= 60; minute++) {
                rig.setTime(Rig.time("10:00:00").plus(Duration.ofMinutes(minute)));
                rig.tick();
                if (minute % 20 == 0) {
                    counts.add(RowsRead.soFar(rig, rowsRead));
                }
            }
        }

        assertThat(rig.owner.calls()).hasSize(1_200);
        assertThat(counts.get(3) - counts.get(2)).isLessThan((counts.get(1) - counts.get(0)) * 5 / 4);
    }

    @Test
    void aPollOfTheLastSecondsFindsWorkThatWasLongOverdueWhenItWasWritten() throws SQLException {
        UUID paused =
                rig.create("'run_at': '2100-01-04T10:00:30Z', 'target_config': {'queue': 'mail', 'job_type': 'x'}");
        rig.tick();
        rig.patch(paused, "'status': 'paused'");
        rig.setTime("11:30:00");
        rig.patch(paused, "'status': 'active'");
        rig.create("'interval_ms': 3600000");

        try (Connection service = TestDatabase.SERVICE.connect()) {
            assertThat(TestDatabase.column(service, """
                    select to_char(due_at at time zone 'UTC', 'HH24:MI:SS')
                    from (select due_at from cron.due_schedules(%1$s) union all select due_at from cron.due_jobs(%1$s)) due""".formatted("'2100-01-04T11:30:03Z', '2100-01-04T11:29:55Z'")))
                    .containsExactly("11:00:00", "10:00:30");
        }
    }

    /** The policy hides a neighbour's rows in any case. A statement that did not name its environment would still read them. */
    @Test
    void noRequestAndNoFireReadsTheRowsOfAnotherEnvironment() throws IOException, SQLException {
        for (String name : List.of("a-neighbour", "z-neighbour")) {
            Access neighbour = new Access(Rig.OPERATOR, new Environment(name));
            rig.target(neighbour, "owner", "'url_prefix': '" + rig.owner.url() + "'");
            rig.createMany(
                    neighbour, 1_000, "'run_at': '2100-01-04T10:00:30Z', 'max_retries': 0, 'labels': {'a': 'b'}");
            rig.createMany(neighbour, 1_000, "'run_at': '2100-01-04T10:00:30Z', 'retry_base_ms': 3600000");
        }
        rig.owner.answers(500, "no");
        rig.tick();
        TestDatabase.execute("vacuum");
        long before = RowsRead.soFar(rig);

        useEverything();

        // Its own rows come to about a thousand. The neighbours have 2,000 or more in each table that they fill.
        assertThat(RowsRead.soFar(rig) - before).isLessThan(2_000);
    }

    private void useEverything() {
        Transactions transactions = rig.transactions();
        UUID id = rig.create("'name': 'a.b', 'interval_ms': 10000, 'max_retries': 0, 'labels': {'a': 'b'}");
        rig.create("'interval_ms': 60000, 'target_config': {'queue': 'mail', 'job_type': 'x'}");
        rig.tickAt("10:01:00");
        rig.patch(id, "'payload': 1, 'labels': {'a': 'c'}");
        new Runs(transactions).cancel(rig.access, id(rig.run(id)));
        new DeadLetters(transactions).republish(rig.access, id(rig.deadLetters().get(0)));
        new Backfill(transactions).run(rig.access, id, query("from=2100-01-04T10:00:00Z", "to=2100-01-04T10:01:00Z"));
        new Explain(transactions).explain(rig.access, id, query("at=2100-01-04T10:01:00Z"));
        rig.tick();
        new LetterTasks(transactions, () -> {}).start(rig.access, LetterAction.DISCARD, query("all=true"));
        rig.node().letterTasks().step();
        DirectWorker worker = new DirectWorker(true);
        rig.node().waitingWorkers().lease(rig.access, "mail", body("{}"), worker);
        assertThat(worker.leased.join()).hasSize(1);
        for (String filter :
                List.of("name=a", "label=a=c", "target=owner", "overdue=true", "stranded=true", "status=active")) {
            Stream.of("name", "newest", "next_run_at")
                    .forEach(sort -> new Catalogue(transactions).list(rig.access, query(filter, "sort=" + sort)));
        }
        new Catalogue(transactions).list(rig.access, query("sort=next_run_at"));
        new History(transactions).latest(rig.access, List.of(id));
        Stream.of("status=failed", "status=pending", "schedule_id=" + id, "limit=5")
                .forEach(rig::jobs);
        rig.events();
        new Journal(transactions).read(rig.access, query());
        new Queues(transactions).list(rig.access, query());
        new DeadLetters(transactions).groups(rig.access, query());
        new Trouble(transactions).of(rig.access);
        new EnvironmentCounts(transactions).of(rig.access);
        new BulkPause(transactions).pause(rig.access, query("name=a"));
        new Apply(transactions)
                .apply(rig.access, body("{'prefix': 'a.', 'schedules': [], 'prune': true, 'force': true}"));
    }
}

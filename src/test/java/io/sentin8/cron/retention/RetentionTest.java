package io.sentin8.cron.retention;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.feed.Feed;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void skipsExpireEvenIfNothingHasRunSince() {
        rig.create(Rig.EVERY_MINUTE + ", 'overlap': 'skip', 'target_config': {'queue': 'unserved', 'job_type': 'x'}");
        Stream.of("10:01:00", "10:02:00", "10:03:00", "10:04:00").forEach(rig::tickAt);

        rig.setTime(Rig.time("10:00:00").plus(Duration.ofDays(31)));
        rig.node().removeExpired();

        assertThat(rig.history()).containsExactly("10:01:00 pending", "10:04:00 skipped overlap");
    }

    @Test
    void oldJobsGoButForDeadLettersAndARecurringSchedulesLatest() throws IOException, SQLException {
        UUID recurring = rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0, 'ends_at': '2100-01-04T10:04:00Z'");
        rig.createMany(rig.access, 450, "'run_at': '2100-01-04T10:00:30Z'");
        rig.tick();
        rig.owner.answers(500, "kept only with its job");
        Stream.of("10:01:00", "10:02:00").forEach(rig::tickAt);
        new DeadLetters(rig.transactions())
                .discard(rig.access, id(rig.deadLetters().get(0)));
        rig.owner.answers(200, "");
        Stream.of("10:03:00", "10:04:00").forEach(rig::tickAt);

        sweepAfter(Duration.ofDays(30));
        assertThat(rig.jobs()).hasSize(454);
        sweepAfter(Duration.ofDays(31));

        assertThat(rig.history()).containsExactly("10:01:00 failed upstream_status", "10:04:00 completed");
        assertThat(rig.events()).isEmpty();
        assertThat(fields(rig.schedule(recurring), "status")).isEqualTo("finished");
        try (Connection connection = TestDatabase.superuser()) {
            assertThat(TestDatabase.column(connection, "select job_id from cron.failure_reply"))
                    .containsExactly(id(rig.jobs().get(0)).toString());
            assertThat(TestDatabase.column(connection, "select count(*) from cron.audit"))
                    .containsExactly("453");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCursorBeforeEventsThatAreGoneGets410WithOneThatLeadsOn(boolean numbered) {
        Feed feed = new Feed(rig.transactions());
        rig.createMany(rig.access, 3, Rig.EVERY_MINUTE);
        String cursor = "cursor=" + feed.read(rig.access, query("limit=1")).nextCursor();
        if (numbered) {
            rig.events();
        }
        sweepAfter(Duration.ofDays(31));
        String fresh = "cursor=" + feed.read(rig.access, query()).nextCursor();
        rig.create("'name': 'new', " + Rig.EVERY_MINUTE);

        Problem gone = assertThrows(Problem.class, () -> feed.read(rig.access, query(cursor)));

        assertThat(gone.status() + " " + gone.getMessage()).startsWith("410 Retention has removed 2 of the events");
        assertThat("cursor=" + gone.extensions().get("next_cursor")).isEqualTo(fresh);
        assertThat(each(items(shown(feed.read(rig.access, query(fresh)))), "data/name"))
                .containsExactly("new");
    }

    @Test
    void aReaderWhoHadSeenAllThatIsGoneReadsOn() {
        Feed feed = new Feed(rig.transactions());
        rig.createMany(rig.access, 3, Rig.EVERY_MINUTE);
        String cursor = "cursor=" + feed.read(rig.access, query()).nextCursor();
        sweepAfter(Duration.ofDays(31));
        rig.create("'name': 'new', " + Rig.EVERY_MINUTE);

        assertThat(each(items(shown(feed.read(rig.access, query(cursor)))), "data/name"))
                .containsExactly("new");
    }

    @Test
    void aFailureInOneEnvironmentEndsRetentionForNoOther() {
        Access first = new Access(Rig.OPERATOR, new Environment("first"));
        rig.target(first, "owner", "'url_prefix': '" + rig.owner.url() + "'");
        Stream.of(first, rig.access).forEach(where -> rig.createMany(where, 1, "'run_at': '2100-01-04T10:00:30Z'"));
        rig.tick();
        TestDatabase.execute("alter table cron.feed add constraint broken check (env <> 'first') not valid");
        try {
            assertThatThrownBy(() -> sweepAfter(Duration.ofDays(31))).hasMessageContaining("broken");
        } finally {
            TestDatabase.execute("alter table cron.feed drop constraint broken");
        }

        assertThat(rig.jobs()).isEmpty();
        assertThat(rig.events()).isEmpty();
    }

    @Test
    void eventsStayUntilABrokerThatAnyNodeRelaysToHasTakenThem() {
        rig.create(Rig.EVERY_MINUTE);
        rig.create(Rig.EVERY_MINUTE);
        rig.events();
        rig.create("'name': 'never-numbered', " + Rig.EVERY_MINUTE);
        TestDatabase.execute(
                "update cron.feed set published = 1; insert into cron.leader_lease values ('relay', gen_random_uuid(), now())");
        sweepAfter(Duration.ofDays(31));
        assertThat(each(rig.events(), "data/name")).containsExactly("schedule-2", "never-numbered");

        TestDatabase.execute("update cron.leader_lease set until = now() - interval '31 days'");
        rig.addNode(Map.of("CRON_KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:9")).removeExpired();
        assertThat(rig.events()).hasSize(2);
        rig.node().removeExpired();
        assertThat(rig.events()).isEmpty();
    }

    @Test
    void aTaskGoesOnceItHasEndedAndIsOld() {
        LetterTasks tasks = new LetterTasks(rig.transactions(), () -> {});
        tasks.start(rig.access, LetterAction.DISCARD, query("all=true"));
        rig.node().letterTasks().step();
        tasks.start(rig.access, LetterAction.REPUBLISH, query("all=true"));

        sweepAfter(Duration.ofDays(29));
        assertThat(tasks.list(rig.access, query()).items()).hasSize(2);
        sweepAfter(Duration.ofDays(31));
        assertThat(each(items(shown(tasks.list(rig.access, query()))), "status"))
                .containsExactly("running");
    }

    private void sweepAfter(Duration age) {
        rig.setTime(Rig.time("10:00:30").plus(age));
        rig.node().removeExpired();
    }
}

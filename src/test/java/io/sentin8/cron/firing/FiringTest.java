package io.sentin8.cron.firing;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.quoted;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.lifecycle.Lifecycle;
import io.sentin8.cron.schedule.DueRows;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FiringTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void atTheDueTimeOneAuthenticatedKeyedEnvelopeArrives() {
        UUID id = rig.create(
                "'name': 'statements', 'payload': {'n': 1.10, 'big': 1e100000, 'nul': '\\u0000', 'half': '\\ud800'}, "
                        + EVERY_MINUTE);

        assertThat(rig.tickAt("10:00:59.999999").enqueued()).isZero();
        assertThat(rig.tickAt("10:01:00").enqueued()).isOne();
        assertThat(rig.tick().enqueued()).isZero();

        UUID job = id(rig.jobs().get(0));
        String key = "schedule:" + id + ":" + job;
        assertThat(rig.owner.calls()).singleElement().satisfies(call -> {
            assertThat(call.uri()).hasToString("/schedules/run");
            assertThat(call.header("Authorization")).isEqualTo("Bearer " + Owner.BEARER);
            assertThat(call.header("Idempotency-Key")).isEqualTo('"' + key + '"');
            assertThat(call.header("Cron-Job-Id")).isEqualTo(job.toString());
            assertThat(call.header("Cron-Attempt")).isEqualTo("1");
            assertThat(call.header("Content-Length"))
                    .isEqualTo(String.valueOf(call.body().length()));
            assertThat(call.body()).isEqualTo(quoted("""
                    {'idempotency_key':'%s','schedule_id':'%s','schedule_name':'statements','job_id':'%s',\
                    'target_env_id':'prod','scheduled_for':'2100-01-04T10:01:00Z','trigger':'schedule',\
                    'payload':{'n':1.10,'big':1e100000,'nul':'\\u0000','half':'\\ud800'}}""".formatted(key, id, job)));
        });
        assertThat(fields(rig.schedule(id), "next_run_at", "last_run_at", "last_success_at", "version"))
                .isEqualTo("2100-01-04T10:02:00Z 2100-01-04T10:01:00Z 2100-01-04T10:01:00Z 1");
        assertThat(rig.eventTypes()).containsExactly("schedule:created", "schedule:completed");
    }

    @Test
    void theTickerStartsAJobJustAheadUnderItsDueTimeButJudgesNoOverlapEarly() {
        UUID busy = rig.create(EVERY_MINUTE);
        rig.run(busy);
        rig.owner.answers(500, "");
        rig.tick();
        UUID free = rig.create(EVERY_MINUTE);
        rig.setTime("10:00:59.990");

        rig.startTicker();
        rig.owner.awaitCalls(2);

        assertThat(each(rig.jobs("schedule_id=" + free), "attempts/0/started_at"))
                .containsExactly("2100-01-04T10:01:00Z");
        assertThat(each(rig.jobs("schedule_id=" + busy), "trigger")).containsExactly("manual");
    }

    @Test
    void racingNodesFireEachSlotOnce() {
        rig.createMany(rig.access, 700, EVERY_MINUTE);
        List<Node> nodes = Stream.generate(() -> rig.addNode(Map.of())).limit(3).toList();

        for (String minute : List.of("10:01:00", "10:02:00")) {
            rig.setTime(minute);
            assertThat(race(3, index -> Rig.tick(nodes.get(index)).enqueued()).stream()
                            .mapToInt(Integer::intValue)
                            .sum())
                    .isEqualTo(700);
        }

        assertThat(rig.owner.calls().stream().map(call -> call.field("schedule_id") + call.field("scheduled_for")))
                .hasSize(1_400)
                .doesNotHaveDuplicates();
    }

    @Test
    void theDatabaseRefusesASecondOpenJobInALane() {
        rig.run(rig.create(EVERY_MINUTE));
        rig.run(id(rig.events().get(0).path("data")));

        assertThatThrownBy(() -> TestDatabase.execute("update cron.open_job set status = 'pending', lane = 0"))
                .hasMessageContaining("one_open_job");
    }

    @Test
    void aWriteThatBypassedTheLockFailsRatherThanChangeTheRowThatHasTakenItsPlace() {
        TestDatabase.execute("truncate cron.schedule_state");
        UUID id = rig.create(EVERY_MINUTE);

        assertThatThrownBy(() -> rig.transactions().run(rig.access.as(Role.WRITE), tx -> {
                    LockedSchedules unlocked = LockedSchedules.open(tx, List.of(tx.key(id)));
                    TestDatabase.execute("delete from cron.schedule_state");
                    TestDatabase.execute("vacuum (truncate false) cron.schedule_state");
                    rig.create(EVERY_MINUTE);
                    unlocked.get(id).runNow(tx.now(), null);
                    unlocked.save();
                }))
                .hasMessageStartingWith("Only 0 of 1 rows met the guard of: update cron.schedule_state");
    }

    @Test
    void aScheduleFiresOnAfterTheDatabaseHasGoneBackToAnEarlierState() {
        rig.create(EVERY_MINUTE);
        Stream.of("10:01:00", "10:02:00").forEach(rig::tickAt);
        TestDatabase.execute("update cron.schedule_state set generation = 0");

        rig.tickAt("10:03:00");

        assertThat(rig.history()).endsWith("10:03:00 completed");
    }

    @Test
    void afterDowntimeTheLatestSlotFiresAndEarlierOnesAreSkipped() {
        UUID id = rig.create(EVERY_MINUTE);

        rig.tickAt("10:05:10");

        assertThat(rig.history()).containsExactly("10:04:00 skipped missed", "10:05:00 completed");
        assertThat(fields(rig.jobs().get(0), "skipped_count", "skipped_from", "skipped_to"))
                .isEqualTo("4 2100-01-04T10:01:00Z 2100-01-04T10:04:00Z");
        assertThat(fields(rig.schedule(id), "next_run_at")).isEqualTo("2100-01-04T10:06:00Z");
    }

    @Test
    void aSlotThatWouldStartTooLateIsSkipped() {
        UUID id = rig.create(EVERY_MINUTE + ", 'max_lateness_ms': 5000");

        rig.tickAt("10:01:05");
        rig.tickAt("10:02:05.001");

        assertThat(rig.history()).containsExactly("10:01:00 completed", "10:02:00 skipped too_late");
        assertThat(fields(rig.schedule(id), "last_run_at")).isEqualTo("2100-01-04T10:01:05Z");
    }

    @Test
    void jitterDelaysEveryFireOfAScheduleAlike() {
        UUID id = rig.create(EVERY_MINUTE + ", 'jitter_ms': 20000");
        Instant first = Instant.parse(fields(rig.schedule(id), "next_run_at"));
        assertThat(first).isBetween(Rig.time("10:01:00"), Rig.time("10:01:20"));

        rig.setTime(first.minusMillis(1));
        assertThat(rig.tick().enqueued()).isZero();
        rig.setTime(first);
        rig.tick();

        assertThat(rig.history()).containsExactly("10:01:00 completed");
        assertThat(fields(rig.schedule(id), "next_run_at"))
                .isEqualTo(first.plusSeconds(60).toString());
    }

    @Test
    void aScheduleFinishesAfterItsLastSlot() {
        UUID once = rig.create("'run_at': '2100-01-04T11:00:00+01:00'");
        UUID bounded =
                rig.create(EVERY_MINUTE + ", 'starts_at': '2100-01-04T10:02:00Z', 'ends_at': '2100-01-04T10:03:00Z'");

        Stream.of("10:00:30", "10:01:00", "10:02:00", "10:03:00", "10:04:00").forEach(rig::tickAt);

        assertThat(rig.history()).containsExactly("10:00:00 completed", "10:02:00 completed", "10:03:00 completed");
        assertThat(each(List.of(rig.schedule(once), rig.schedule(bounded)), "status", "next_run_at"))
                .containsOnly("finished null");
    }

    @Test
    void oneBadScheduleStopsNoOther() {
        rig.createMany(rig.access, 20, EVERY_MINUTE);
        UUID bad = rig.create(EVERY_MINUTE);
        rig.createMany(rig.access, 20, EVERY_MINUTE);
        TestDatabase.execute("update cron.schedule set timezone = 'Gone/Missing' where id = '" + bad + "'");

        assertThat(rig.tickAt("10:01:00")).isEqualTo(new Engine.Pass(40, 1));

        TestDatabase.execute("update cron.schedule set timezone = 'UTC'");
        assertThat(rig.tickAt("10:01:11")).isEqualTo(new Engine.Pass(1, 0));
        assertThat(rig.owner.calls()).hasSize(41);
    }

    @Test
    void aScheduleThatIsSetAsideDoesNotHoldBackTheSearchForTheOthers() {
        UUID bad = rig.create("'run_at': '2100-01-04T10:00:40Z'");
        UUID next = rig.create(EVERY_MINUTE);
        Due claim = new Due(new Due.Work(rig.access.environment(), Due.Kind.CLAIM, ""), Rig.time("10:00:00"));

        Map<Due, DueRows.Head> heads = rig.transactions()
                .read(
                        rig.access.as(Role.READ),
                        tx -> DueRows.of(Due.Kind.CLAIM).heads(tx, List.of(claim), Set.of(bad)));

        assertThat(heads).containsExactly(Map.entry(claim, new DueRows.Head(next, next, Rig.time("10:01:00"))));
    }

    @Test
    void oneTickServesManyEnvironments() {
        for (int index = 0; index < 40; index++) {
            Access tenant = new Access(Rig.OPERATOR, new Environment("tenant-" + index));
            rig.target(tenant, "owner", "'url_prefix': '" + rig.owner.url() + "'");
            rig.createMany(tenant, 2, EVERY_MINUTE);
        }

        rig.tickAt("10:01:00");

        assertThat(rig.owner.calls().stream()
                        .collect(Collectors.groupingBy(call -> call.field("target_env_id"), Collectors.counting()))
                        .values())
                .hasSize(40)
                .containsOnly(2L);
    }

    @Test
    void aLargePayloadIsDeliveredWholeAndLeftOutOfEvents() {
        String text = "é".repeat(500_000);
        rig.create(EVERY_MINUTE + ", 'payload': '" + text + "'");

        rig.tickAt("10:01:00");

        assertThat(rig.owner.calls().get(0).field("payload")).isEqualTo(text);
        assertThat(each(rig.events(), "data/payload", "data/payload_omitted")).containsExactly("- true", "- true");
    }

    @Test
    void aPauseThatMeetsAJobStartedAheadTakesEffectOnlyOnceThatJobIsDue() {
        UUID id = rig.create(EVERY_MINUTE);
        rig.setTime("10:00:59.985");
        rig.startTicker();
        rig.owner.awaitCalls(1);
        AtomicInteger readings = new AtomicInteger();
        InstantSource creeping = () -> Rig.time("10:00:59.985").plusMillis(readings.getAndIncrement());

        try (Database database = Database.forRequests(TestDatabase.SERVICE, 1)) {
            Schedule paused = new Lifecycle(new Transactions(database, creeping))
                    .patch(rig.access, id, body("{'status': 'paused'}"), null);

            assertThat(paused.updatedAt())
                    .isAfterOrEqualTo(Instant.parse(fields(rig.jobs().get(0), "attempts/0/started_at")));
        }
    }

    @Test
    void resultsOfLockedSchedulesKeepNoOthersFromBeingRecorded() throws IOException, SQLException {
        rig.target(rig.access, "owner", "'url_prefix': '" + rig.owner.url() + "', 'max_concurrency': 1000");
        rig.createMany(rig.access, 520, "'run_at': '2100-01-04T10:00:30Z'");
        CompletableFuture<Integer> answer = rig.owner.hangs();
        rig.startTicker();
        rig.owner.awaitCalls(520);

        try (Connection blocker = TestDatabase.superuser()) {
            TestDatabase.column(blocker, "select pg_advisory_lock(uuid_hash_extended(id, 0)) from cron.schedule");
            answer.complete(200);
            // Several, since the first may overtake the results of the locked ones.
            for (int other = 1; other <= 10; other++) {
                int completed = other;
                rig.create("'run_at': '2100-01-04T10:00:30Z'");
                patiently().until(() -> rig.jobs("status=completed").size() == completed);
            }
        }

        patiently().until(() -> rig.jobs("status=running").isEmpty());
    }

    @Test
    void payloadsThatABatchLeavesInTheDatabaseStillReachCallsEventsAndReplays() {
        String text = "x".repeat(32_000);
        rig.target(rig.access, "owner", "'url_prefix': '" + rig.owner.url() + "', 'max_concurrency': 1000");
        rig.createMany(
                rig.access, 300, "'run_at': '2100-01-04T10:00:30Z', 'max_retries': 0, 'payload': '" + text + "'");
        rig.owner.answers(500, "");
        rig.tick();
        rig.owner.answers(200, "");
        new LetterTasks(rig.transactions(), () -> {}).start(rig.access, LetterAction.REPUBLISH, query("target=owner"));

        patiently().until(() -> {
            rig.node().letterTasks().step();
            rig.tick();
            return rig.owner.calls().size() == 600;
        });

        assertThat(rig.owner.calls()).allMatch(call -> call.field("payload").equals(text));
        assertThat(rig.events())
                .hasSize(4 * 300)
                .allMatch(event -> fields(event, "data/payload").equals(text));
    }
}

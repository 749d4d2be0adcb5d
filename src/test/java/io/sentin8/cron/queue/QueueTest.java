package io.sentin8.cron.queue;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.lifecycle.Runs;
import io.sentin8.cron.testing.DirectWorker;
import io.sentin8.cron.testing.Link;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class QueueTest {
    private static final String TO_MAIL = "'target_config': {'queue': 'mail', 'job_type': 'digest'}";
    private static final String MINUTELY = EVERY_MINUTE + ", " + TO_MAIL;

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aWorkerLeasesTheCallbacksBodyAndCompletesIt() {
        UUID schedule = rig.create(MINUTELY + ", 'payload': {'to': 7}");
        assertThat(lease("")).isEmpty();
        rig.tickAt("10:01:00");

        JsonNode job = lease("").get(0);

        assertThat(fields(
                        job, "idempotency_key", "job_type", "attempt", "payload", "scheduled_for", "lease_expires_at"))
                .isEqualTo("schedule:" + schedule + ":" + id(job)
                        + " digest 1 {\"to\":7} 2100-01-04T10:01:00Z 2100-01-04T10:01:30Z");
        assertThat(lease("")).isEmpty();
        assertThat(fields(complete(job), "status")).isEqualTo("completed");
        assertThat(refusal(() -> complete(job))).isEqualTo("409 lease_token: is stale: the job is completed");
        assertThat(rig.eventTypes()).containsExactly("schedule:created", "schedule:completed");
        assertThat(fields(rig.schedule(schedule), "overlap", "last_success_at"))
                .isEqualTo("allow 2100-01-04T10:01:00Z");
        assertThat(rig.owner.calls()).isEmpty();
    }

    @Test
    void oneCallCompletesTheLastJobsAndLeasesTheNext() {
        rig.createMany(rig.access, 3, MINUTELY);
        rig.tickAt("10:01:00");
        List<JsonNode> held = lease("'max': 2");
        String complete = ("'complete': [{'id': '%1$s', 'lease_token': 'old'}, {'id': '%1$s', 'lease_token': '%2$s'},"
                        + " {'id': '%3$s', 'lease_token': 'old'}, {'id': '%3$s', 'lease_token': 'older'}]")
                .formatted(id(held.get(0)), fields(held.get(0), "lease_token"), id(held.get(1)));
        assertThat(refusal(() -> lease("'max': 0, " + complete))).startsWith("400 max");
        assertThat(rig.jobs("status=completed")).isEmpty();

        DirectWorker worker = new DirectWorker(false);
        rig.node().waitingWorkers().lease(rig.access, "mail", body("{" + complete + "}"), worker);

        assertThat(worker.leased.join()).hasSize(1);
        assertThat(fields(worker.reply.join(), "stale")).isEqualTo("[\"" + id(held.get(1)) + "\"]");
        assertThat(each(rig.jobs(), "status")).containsExactlyInAnyOrder("completed", "running", "running");
    }

    @Test
    void aDeadWorkerLosesItsJobToAnotherUnderTheSameKey() {
        rig.create(MINUTELY + ", 'retry_base_ms': 1000");
        rig.tickAt("10:01:00");
        JsonNode first = lease("'lease_ms': 5000").get(0);

        rig.setTime("10:01:05");
        assertThat(refusal(() -> complete(first))).startsWith("409");
        rig.tick();
        rig.setTime("10:01:06");
        JsonNode second = lease("").get(0);

        assertThat(fields(second, "idempotency_key", "attempt")).isEqualTo(fields(first, "idempotency_key") + " 2");
        assertThat(refusal(() -> complete(first))).startsWith("409");
        assertThat(fields(complete(second), "status", "attempts/0/reason")).isEqualTo("completed lease_expired");
    }

    @Test
    void aWorkerThatAlwaysDiesEndsInADeadLetterWhoseReplayKeepsTheKey() {
        rig.create("'run_at': '2100-01-04T10:00:30Z', 'max_retries': 1, " + TO_MAIL);
        rig.tick();
        JsonNode first = lease("").get(0);
        rig.tickAt("10:02:00");
        rig.setTime("10:03:00");
        lease("");
        rig.tickAt("10:04:00");

        JsonNode letter = rig.deadLetters().get(0);
        assertThat(fields(letter, "reason", "target")).isEqualTo("lease_expired queue:mail");
        new DeadLetters(rig.transactions()).republish(rig.access, id(letter));

        JsonNode replay = lease("").get(0);
        assertThat(fields(replay, "idempotency_key", "job_id")).isEqualTo(fields(first, "idempotency_key", "id"));
        assertThat(id(replay)).isNotEqualTo(id(first));
    }

    @Test
    void aFailureIsRetriedAfterItsBackoffAndKeepsItsError() {
        rig.create(MINUTELY + ", 'overlap': 'skip', 'retry_base_ms': 10000");
        rig.tickAt("10:01:00");
        JsonNode job = lease("").get(0);

        results().fail(rig.access, id(job), ticket(job, ", 'error': 'x\\u0000" + "é".repeat(3_000) + "'"));

        assertThat(fields(rig.jobs().get(0), "status", "reason", "next_attempt_at", "attempts/0/response_body"))
                .isEqualTo("pending worker_failure 2100-01-04T10:01:10Z x\uFFFD" + "é".repeat(2_046));
        assertThat(lease("")).isEmpty();
    }

    @Test
    void anExtendedLeaseOutlastsItsFirstEndAndTellsOfACancel() {
        rig.create("'run_at': '2100-01-04T10:00:30Z', " + TO_MAIL);
        rig.tick();
        JsonNode job = lease("").get(0);
        new Runs(rig.transactions()).cancel(rig.access, id(job));

        JsonNode extended = shown(results().extend(rig.access, id(job), ticket(job, ", 'lease_ms': 600000")));
        results().extend(rig.access, id(job), ticket(job, ""));
        rig.tickAt("10:10:00");

        assertThat(fields(extended, "lease_expires_at", "cancel_requested")).isEqualTo("2100-01-04T10:10:30Z true");
        assertThat(fields(complete(job), "status")).isEqualTo("completed");
    }

    @Test
    void aPauseHoldsQueueJobsAndADeleteCancelsThem() {
        UUID id = rig.create(MINUTELY);
        rig.tickAt("10:01:00");
        rig.tickAt("10:02:00");

        rig.patch(id, "'status': 'paused'");
        assertThat(lease("")).isEmpty();
        rig.patch(id, "'status': 'active'");
        JsonNode held = lease("").get(0);
        rig.delete(id);

        assertThat(lease("")).isEmpty();
        complete(held);
        assertThat(rig.history()).containsExactly("10:01:00 completed", "10:02:00 cancelled schedule_deleted");
    }

    @Test
    void aJobThatNoWorkerTookInTimeIsSkipped() {
        rig.create(MINUTELY + ", 'max_lateness_ms': 10000");
        rig.tickAt("10:01:00");
        rig.tickAt("10:02:00");

        assertThat(each(lease(""), "scheduled_for")).containsExactly("2100-01-04T10:02:00Z");
        assertThat(rig.history()).containsExactly("10:01:00 skipped too_late", "10:02:00 running");
    }

    @Test
    void waitingJobsFollowTheirScheduleBetweenAQueueAndAUrl() {
        UUID id = rig.create(MINUTELY);
        rig.tickAt("10:01:00");

        rig.patch(id, "'target_config': {'base_url': '" + rig.owner.url() + "'}");
        assertThat(lease("")).isEmpty();
        rig.tick();
        rig.run(id);
        rig.patch(id, TO_MAIL);

        assertThat(rig.owner.calls()).hasSize(1);
        assertThat(each(lease(""), "trigger")).containsExactly("manual");
    }

    @Test
    void racingWorkersLeaseEachJobOnceAndFindNoFalseEmptyQueue() {
        rig.createMany(rig.access, 3, "'interval_ms': 1000, " + TO_MAIL);
        IntStream.range(0, 16).forEach(second -> rig.tickAt("10:00:" + (30 + second)));

        List<List<JsonNode>> leased = race(
                8,
                worker -> Stream.generate(() -> lease(""))
                        .limit(6)
                        .flatMap(List::stream)
                        .toList());

        assertThat(leased.stream().flatMap(List::stream).map(job -> id(job)))
                .hasSize(48)
                .doesNotHaveDuplicates();
    }

    @Test
    void aBatchCompletesAllButItsStaleJobsAndNamesThose() {
        rig.createMany(rig.access, 3, MINUTELY);
        rig.tickAt("10:01:00");
        List<JsonNode> jobs = lease("'max': 10");
        complete(jobs.get(1));
        String all = jobs.stream()
                .map(job -> "{'id': '%s', 'lease_token': '%s'}".formatted(id(job), fields(job, "lease_token")))
                .collect(Collectors.joining(","));

        assertThat(refusal(() -> results().completeAll(rig.access, "mail", body("{'jobs': [" + all + "]}"))))
                .startsWith("409 jobs[1].lease_token: is stale");
        assertThat(each(rig.jobs(), "status")).containsExactly("completed", "completed", "completed");
    }

    @Test
    void oneBadScheduleDoesNotBlockItsQueue() {
        UUID bad = rig.create("'run_at': '2100-01-04T10:00:31Z', " + TO_MAIL);
        rig.createMany(rig.access, 3, MINUTELY);
        rig.tickAt("10:01:00");
        TestDatabase.execute("update cron.schedule set overlap = 'broken' where id = '" + bad
                + "'; update cron.schedule_state set stamp = 1");

        assertThat(List.of(lease("'max': 10").size(), lease("").size())).containsExactly(3, 0);
    }

    @Test
    void aLeaseOfLargePayloadsEndsEarly() {
        rig.createMany(rig.access, 7, MINUTELY + ", 'payload': '" + "x".repeat(1_000_000) + "'");
        rig.tickAt("10:01:00");

        assertThat(List.of(lease("'max': 100").size(), lease("'max': 100").size()))
                .containsExactly(5, 2);
    }

    @Test
    void aWorkerThatWaitsOnOneNodeGetsTheJobThatAnotherMakes() {
        rig.create(MINUTELY);
        DirectWorker worker = waitOn(rig.addNode(Map.of()), false);

        rig.tickAt("10:01:00");

        assertThat(each(worker.leased.join(), "job_type")).containsExactly("digest");
    }

    @Test
    void aWorkerThatHungUpCostsTheJobNoAttempt() {
        rig.create(MINUTELY + ", 'max_retries': 0");
        DirectWorker present = waitOn(rig.node(), false);
        waitOn(rig.node(), true);

        rig.tickAt("10:01:00");

        assertThat(each(present.leased.join(), "attempt")).containsExactly("1");
    }

    @Test
    void aWorkerThatHungUpWhileAJobWasDueCostsItNoAttempt() {
        rig.create(MINUTELY + ", 'max_retries': 0");
        rig.tickAt("10:01:00");

        assertThat(waitOn(rig.node(), true).leased.join()).hasSize(1);

        assertThat(each(lease(""), "attempt")).containsExactly("1");
    }

    @Test
    void aLeaseWhoseCommitIsNotHeardOfIsHandedBack() throws IOException {
        rig.create(MINUTELY + ", 'max_lateness_ms': 10000");
        rig.tickAt("10:01:00");
        rig.tickAt("10:02:00"); // so that the lease skips a job, since the link waits for an insert
        try (Link link = new Link(TestDatabase.SERVICE)) {
            Node node = rig.addNode(Map.of("CRON_DB_URL", link.url()));
            CompletableFuture<Boolean> lost = link.loseACommitReply();

            assertThat(refusal(() -> node.waitingWorkers()
                            .lease(rig.access, "mail", body("{'max': 2}"), new DirectWorker(false))))
                    .startsWith("503");

            assertThat(lost).isCompleted();
            assertThat(each(patiently().until(() -> lease(""), jobs -> !jobs.isEmpty()), "attempt"))
                    .containsExactly("1");
        }
    }

    @Test
    void aWaitEndsEmptyAtItsTimeOrWhenTheNodeStops() {
        DirectWorker patient = waitOn(rig.node(), false);

        assertThat(lease("'wait_ms': 50")).isEmpty();
        assertThat(patient.leased).isNotDone();
        rig.stopNodes();
        assertThat(patient.leased.join()).isEmpty();
    }

    @Test
    void queuesAreListedWithTheirJobs() {
        rig.createMany(rig.access, 3, MINUTELY);
        rig.create(EVERY_MINUTE);
        rig.create("'cron_expression': '@daily', 'target_config': {'queue': 'idle', 'job_type': 'x'}");
        rig.tickAt("10:01:00");
        lease("");

        assertThat(each(
                        items(shown(new Queues(rig.transactions()).list(rig.access, query()))),
                        "name",
                        "pending_jobs",
                        "running_jobs"))
                .containsExactly("idle 0 0", "mail 2 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'queue': 'Mail!', 'job_type': 'x'                          | target_config.queue: 'Mail!' is not a name
            'queue': 'mail'                                            | target_config.job_type: is required
            'job_type': 'x'                                            | target_config.queue: is required
            'queue': 'mail', 'job_type': ' '                           | target_config.job_type: must be 1 to 128
            'queue': 'mail', 'job_type': 'x', 'base_url': 'http://a.b' | target_config.base_url: does not go with queue
            """)
    void aBadQueueTargetIsRefusedByItsRule(String config, String refusal) {
        assertThat(refusal(() -> rig.create(EVERY_MINUTE + ", 'target_config': {" + config + "}")))
                .startsWith("400 " + refusal);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'lease_ms': 0", "'lease_ms': 1.5", "'max': 1001", "'wait_ms': 60001"})
    void aBadLeaseIsRefusedByItsRule(String member) {
        assertThat(refusal(() -> lease(member))).matches("400 \\w+: must be a whole number from \\d to .*");
    }

    private List<JsonNode> lease(String members) {
        DirectWorker worker = new DirectWorker(false);
        rig.node().waitingWorkers().lease(rig.access, "mail", body("{" + members + "}"), worker);
        return worker.leased.join();
    }

    private DirectWorker waitOn(Node node, boolean hungUp) {
        DirectWorker worker = new DirectWorker(hungUp);
        node.waitingWorkers().lease(rig.access, "mail", body("{'wait_ms': 60000}"), worker);
        return worker;
    }

    private JsonNode complete(JsonNode job) {
        return shown(results().complete(rig.access, id(job), ticket(job, "")));
    }

    private static Fields ticket(JsonNode job, String more) {
        return body("{'lease_token': '" + fields(job, "lease_token") + "'" + more + "}");
    }

    private WorkerResults results() {
        return new WorkerResults(rig.transactions());
    }
}

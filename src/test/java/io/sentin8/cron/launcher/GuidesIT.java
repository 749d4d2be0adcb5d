package io.sentin8.cron.launcher;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Programs;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** Runs the guides' programs from the distribution. */
@ExtendWith(ArquillianExtension.class)
class GuidesIT {
    @RegisterExtension
    final Programs programs = new Programs();

    private final Client api = Client.inNewEnvironment();

    @Test
    void theOwningServiceChecksTheBearerAndWorksOnceForEachKey() throws IOException {
        String port = String.valueOf(Listener.freePort(0));
        Programs.Run owner = programs.runExample(
                        Map.of("PORT", port, "CRON_DEV_CALLBACK_TOKEN", Owner.BEARER), "OwningService")
                .prints("Listening");
        Client direct = new Client("http://127.0.0.1:" + port, Owner.BEARER, null);
        api.send("PUT", "targets/guide", "{'url_prefix': '" + direct.url() + "'}")
                .expect(201);
        api.post(
                        "schedules",
                        "{'name': 'once', 'run_at': '%s', 'target_config': {'base_url': '%s'}}"
                                .formatted(Instant.now(), direct.url()))
                .expect(201);

        String again = "{'idempotency_key': '"
                + fields(api.awaitItems("jobs?status=completed", 1).get(0), "idempotency_key") + "'}";

        assertThat(direct.post("/schedules/run", again).status()).isEqualTo(204);
        assertThat(direct.withToken("forged")
                        .post("/schedules/run", "{'idempotency_key': 'new'}")
                        .status())
                .isEqualTo(401);
        assertThat(owner.output()).containsOnlyOnce("Ran ");
    }

    @Test
    void aKilledJavaWorkerLosesItsJobToOneThatExtendsItsLeaseAndFinishesOnSigterm() throws IOException {
        enqueue("unknown", "'max_retries': 0");
        Programs.Run killed = programs.runExample(workerSettings(), "QueueWorker");
        assertThat(fields(api.awaitItems("jobs?status=failed", 1).get(0), "attempts/0/response_body"))
                .contains("No handler for unknown");
        enqueue("report", "'payload': {'seconds': 4}, 'retry_base_ms': 100");
        killed.prints("Running report").process().destroyForcibly();

        Programs.Run stopped =
                programs.runExample(workerSettings(), "QueueWorker").prints("Running report");
        stopped.process().destroy();
        stopped.process().onExit().join();

        JsonNode job = api.list("jobs?status=completed").get(0);
        assertThat(fields(job, "attempts/0/reason", "retry_count")).isEqualTo("lease_expired 1");
        assertThat(List.of(killed.output(), stopped.output()))
                .allMatch(output -> output.contains(fields(job, "idempotency_key")));
    }

    @Test
    void thePythonWorkerCompletesAndFailsJobs() throws IOException {
        assumeTrue(
                programs.start(Map.of(), "sh", "-c", "command -v python3")
                                .process()
                                .onExit()
                                .join()
                                .exitValue()
                        == 0,
                "python3 is not installed");
        enqueue("greet", "'payload': {'name': 'Ada'}");
        enqueue("unknown", "'max_retries': 0");

        Programs.Run worker =
                programs.start(workerSettings(), "python3", Programs.DISTRIBUTION + "/examples/python/worker.py");

        assertThat(each(api.awaitItems("dlq", 1), "schedule_name", "reason")).containsExactly("unknown worker_failure");
        assertThat(each(api.awaitItems("jobs?status=completed", 1), "schedule_name"))
                .containsExactly("greet");
        worker.process().destroy();
        assertThat(worker.exits(0)).isEqualTo("Hello, Ada\n");
    }

    @Test
    @Timeout(value = 4, unit = TimeUnit.MINUTES)
    void underAStandingClockATickFiresAClockChange() throws IOException {
        Listener listener = new Listener("127.0.0.1", Listener.freePort(0));
        Map<String, String> settings =
                Map.of("CRON_DATA_DIR", "data", "CRON_HTTP_PORT", String.valueOf(listener.port()));
        Programs.Run local = programs.run(settings, "local", "--demo", "--clock", "2030-03-30T12:00:00Z")
                .ready();
        Client demo = new Client(
                listener.url(),
                programs.run(settings, "token", "--role", "cron.platform")
                        .exits(0)
                        .strip(),
                "demo");

        demo.post("tick", "{'now': '2030-03-31T00:59:59Z'}").expect(200);
        assertThat(local.output()).doesNotContain("demo.statements");
        demo.post("tick", "{'now': '2030-03-31T01:00:00Z'}").expect(200);

        assertThat(local.output()).contains("demo.statements for 2030-03-31T01:00:00Z");
        assertThat(fields(demo.post("tick", "").expect(200), "enqueued", "now")).isEqualTo("0 2030-03-31T01:00:00Z");
        assertThat(demo.post("tick", "{'now': '2030-03-31T00:00:00Z'}").problem())
                .startsWith("400 now: must not be before");
    }

    private void enqueue(String type, String members) {
        api.post(
                        "schedules",
                        "{'name': '%1$s', 'run_at': '%2$s', 'target_config': {'queue': 'mail', 'job_type': '%1$s'}, %3$s}"
                                .formatted(type, Instant.now(), members))
                .expect(201);
    }

    private Map<String, String> workerSettings() {
        return Map.of(
                "CRON_URL",
                api.url(),
                "CRON_ENV",
                api.environment(),
                "CRON_QUEUE",
                "mail",
                "CRON_TOKEN",
                api.as(Role.WORKER).token(),
                "LEASE_MS",
                "3000");
    }
}

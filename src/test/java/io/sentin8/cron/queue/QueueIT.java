package io.sentin8.cron.queue;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(ArquillianExtension.class)
class QueueIT {
    private final Client operator = Client.inNewEnvironment();
    private final Client worker = operator.as(Role.WORKER);

    @Test
    void aWaitingWorkerGetsAJobAndMayDoNothingButWork() {
        CompletableFuture<Client.Reply> waiting =
                CompletableFuture.supplyAsync(() -> worker.post("queues/mail/lease", "{'wait_ms': 30000}"));
        enqueueIn(Duration.ofMillis(700));

        JsonNode job = items(waiting.join().expect(200)).get(0);
        String ticket = "{'lease_token': '" + fields(job, "lease_token") + "'}";

        operator.as(Role.ADMIN).post("queues/mail/lease", "").expect(403);
        operator.as(Role.ADMIN).post("jobs/" + id(job) + "/complete", ticket).expect(403);
        worker.get("jobs").expect(403);
        worker.in("elsewhere").post("queues/mail/lease", "").expect(403);
        operator.in("elsewhere")
                .as(Role.WORKER)
                .post("jobs/" + id(job) + "/complete", ticket)
                .expect(404);
        assertThat(worker.post("queues/Mail/lease", "").problem()).startsWith("400 queue:");
        worker.post("jobs/" + id(job) + "/extend", ticket).expect(200);
        worker.post("jobs/" + id(job) + "/complete", ticket).expect(200);
        assertThat(worker.post("jobs/" + id(job) + "/fail", ticket).problem()).startsWith("409 lease_token");
    }

    @Test
    void aClientThatHangsUpDuringALongPollLosesNoJob() throws IOException {
        URI node = URI.create(worker.url());
        String body = "{\"wait_ms\": 60000, \"lease_ms\": 3600000}";
        try (Socket socket = new Socket(node.getHost(), node.getPort())) {
            socket.getOutputStream()
                    .write(("POST /v1/queues/mail/lease?target_env_id=%s HTTP/1.1\r\nHost: node\r\n"
                                    + "Authorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s")
                            .formatted(worker.environment(), worker.token(), body.length(), body)
                            .getBytes(UTF_8));
            assertThat(items(
                            worker.post("queues/mail/lease", "{'wait_ms': 500}").expect(200)))
                    .isEmpty();
        }

        enqueueIn(Duration.ZERO);
        operator.awaitItems("jobs", 1);
        worker.post("queues/other/lease", "{'wait_ms': 500}").expect(200); // leaves the job to the one that hung up

        assertThat(each(
                        items(worker.post("queues/mail/lease", "{'wait_ms': 30000}")
                                .expect(200)),
                        "attempt"))
                .containsExactly("1");
    }

    @Test
    void timeCannotBeSetOnANodeThatRunsOnTheDatabasesClock() {
        assertThat(operator.post("tick", "{'now': '2100-01-01T00:00:00Z'}").problem())
                .startsWith("400 now: is taken only under");
    }

    private void enqueueIn(Duration wait) {
        operator.post(
                        "schedules",
                        "{'name': 'once', 'run_at': '%s', 'target_config': {'queue': 'mail', 'job_type': 'digest'}}"
                                .formatted(Instant.now().plus(wait)))
                .expect(201);
    }
}

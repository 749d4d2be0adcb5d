package io.sentin8.cron.web;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.race;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Sockets;
import io.sentin8.cron.testing.TestDatabase;
import io.sentin8.cron.testing.WildFly;
import java.io.IOException;
import java.net.Socket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** The node has its usual heap, and exits if that runs out. */
@ExtendWith(ArquillianExtension.class)
class MemoryIT {
    private final Client operator = Client.inNewEnvironment();
    private final Client worker = operator.as(Role.WORKER);

    @Test
    void largeLeasesAndBatchCompletesAtOnceFitTheHeap() {
        IntStream.range(0, 14)
                .forEach(batch -> operator.post("schedules/batch", dueJobs("b" + batch, 1_000, ""))
                        .expect(200));
        patiently()
                .until(() -> fields(operator.get("health").json(), "counts/pending_jobs")
                        .equals("14000"));
        List<List<JsonNode>> held = Stream.generate(this::lease).limit(4).toList();
        TestDatabase.execute("""
                update cron.schedule set payload = to_json(repeat('x', 31998)) where env = '%1$s';
                update cron.schedule_state set stamp = stamp + 1 where env = '%1$s';
                update cron.open_job set payload_bytes = 32000 where env = '%1$s'""".formatted(operator.environment()));

        List<Integer> leased = race(10, index -> lease().size());
        List<String> completed = race(
                4,
                index -> fields(
                        worker.post("queues/bulk/complete", tickets(held.get(index)))
                                .expect(200),
                        "completed"));

        // 132 are 4 MiB. A lease has fewer if another took some of its jobs between its search and its locks.
        assertThat(leased).contains(132).allMatch(jobs -> jobs >= 1 && jobs <= 132);
        assertThat(completed).containsOnly("1000");
    }

    @Test
    void slowUploadsKeepNoOtherRequestWaiting() throws IOException {
        List<Socket> slow = new ArrayList<>();
        try {
            for (int upload = 0; upload < 4; upload++) {
                slow.add(Sockets.beginPost(operator, "schedules/batch", 3 << 20, " ".repeat(5 << 19)));
            }
            String large = dueJobs("large", 3, "x".repeat(1_000_000));

            assertThat(items(Client.inNewEnvironment()
                            .post("schedules/batch", large)
                            .expect(200)))
                    .hasSize(3);
            assertThat(items(operator.post("schedules/batch", large).expect(200)))
                    .hasSize(3);
        } finally {
            slow.forEach(IOUtils::closeQuietly);
        }
    }

    @Test
    void moreSlowUploadsThanTheServerHasThreadsLeaveThreadsForOthers() throws IOException {
        List<Socket> slow = new ArrayList<>();
        try {
            // WildFly itself keeps a thread until a refused body has ended, so there they stay under its 200.
            for (int upload = 0; upload < (WildFly.isWanted() ? 150 : 250); upload++) {
                slow.add(Sockets.beginPost(operator, "schedules", 2_000, "{"));
            }
            // The server's own timeout would end a silent upload too, but with 400.
            Socket last = slow.get(slow.size() - 1);
            assertThat(new String(last.getInputStream().readNBytes(12), UTF_8)).isEqualTo("HTTP/1.1 503");

            Client.inNewEnvironment()
                    .post("schedules/batch", dueJobs("other", 1, ""))
                    .expect(200);
        } finally {
            slow.forEach(IOUtils::closeQuietly);
        }
    }

    @Test
    void largeRepliesGiveTheirMemoryBack() {
        operator.post("schedules/batch", dueJobs("large", 3, "x".repeat(1_000_000)))
                .expect(200);

        assertThat(IntStream.range(0, 40).map(page -> operator.get("schedules").status()))
                .containsOnly(200);
    }

    private List<JsonNode> lease() {
        return items(worker.post("queues/bulk/lease", "{'max': 1000, 'lease_ms': 86400000}")
                .expect(200));
    }

    private static String tickets(List<JsonNode> jobs) {
        return jobs.stream()
                .map(job -> "{'id': '%s', 'lease_token': '%s'}".formatted(id(job), fields(job, "lease_token")))
                .collect(Collectors.joining(",", "{'jobs': [", "]}"));
    }

    private static String dueJobs(String name, int count, String payload) {
        return IntStream.range(0, count)
                .mapToObj(index ->
                        "{'name': '%s-%d', 'run_at': '%s', 'payload': '%s', 'target_config': {'queue': 'bulk', 'job_type': 'x'}}"
                                .formatted(name, index, Instant.now(), payload))
                .collect(Collectors.joining(",", "{'schedules': [", "]}"));
    }
}

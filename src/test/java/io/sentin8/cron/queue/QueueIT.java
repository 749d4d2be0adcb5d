package io.sentin8.cron.queue;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.job.QueueNotice;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Sockets;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import tools.jackson.databind.JsonNode;

@ExtendWith(ArquillianExtension.class)
class QueueIT {
    private final Client operator = Client.inNewEnvironment();
    private final Client worker = operator.as(Role.WORKER);

    private final Queue<PGNotification> announcements = new ArrayDeque<>();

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

    /** A job is announced when it is made and when it is handed back, so the second time proves that it was leased. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWorkerThatHangsUpCostsNoAttemptWhetherItWaitedOrNot(boolean jobIsDue) throws IOException, SQLException {
        try (Connection database = TestDatabase.superuser();
                Statement statement = database.createStatement()) {
            statement.execute("listen " + QueueNotice.CHANNEL);
            if (jobIsDue) {
                enqueueIn(Duration.ZERO);
                awaitAnnouncement(database);
                askAndHangUp();
            } else {
                askAndHangUp();
                enqueueIn(Duration.ofSeconds(1));
                awaitAnnouncement(database);
            }
            awaitAnnouncement(database);
        }

        assertThat(each(items(worker.post("queues/mail/lease", "").expect(200)), "attempt"))
                .containsExactly("1");
    }

    private void askAndHangUp() throws IOException {
        String body = "{\"wait_ms\": 60000, \"lease_ms\": 3600000}";
        Sockets.beginPost(worker, "queues/mail/lease", body.length(), body).close();
    }

    private void awaitAnnouncement(Connection database) {
        patiently().until(() -> {
            Stream.of(database.unwrap(PGConnection.class).getNotifications())
                    .filter(news -> news.getParameter().startsWith(worker.environment()))
                    .forEach(announcements::add);
            return announcements.poll() != null;
        });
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

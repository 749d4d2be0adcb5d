package io.sentin8.cron.health;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.TestDatabase;
import io.sentin8.cron.testing.WildFly;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(ArquillianExtension.class)
class HealthIT {
    private final Client api = Client.inNewEnvironment();
    private final Client anyone = api.withToken(null).in(null);
    private final Client probes = WildFly.isWanted() ? anyone.at(WildFly.managementUrl()) : anyone;

    @Test
    void aLockedTableTurnsHealthDownWithTheCauseButAsksForNoRestart() throws IOException, SQLException {
        assertThat(fields(anyone.get("health").expect(200), "status", "ticker/alive"))
                .isEqualTo("up true");

        try (Connection blocker = TestDatabase.superuser();
                Statement statement = blocker.createStatement()) {
            statement.execute("begin; lock table cron.schedule_state");
            assertThat(fields(awaitHealth(503), "status", "database", "ticker/alive", "causes"))
                    .startsWith("down up false")
                    .contains("for a lock");
            assertThat(probes.get("/health/ready").expect(503).toString()).contains("for a lock");
            probes.get("/health/live").expect(200);
        }

        awaitHealth(200);
        probes.get("/health/live").expect(200);
    }

    @Test
    void aRequestThatLacksAGrantGets503WithTheCause() {
        TestDatabase.execute("revoke select on cron.audit from cron_service");
        try {
            assertThat(api.get("audit").problem())
                    .startsWith("503 The database refuses this: permission denied for table audit");
        } finally {
            TestDatabase.execute("grant select on cron.audit to cron_service");
        }
    }

    @Test
    void withoutItsDatabaseANodeAnswers503AndAfterwardsRecordsTheResultsThatItHolds() throws IOException {
        try (Owner owner = new Owner()) {
            CompletableFuture<Integer> answer = owner.hangs();
            api.calling(owner).create(owner, "held", "'run_at': '" + Instant.now() + "'");
            owner.awaitCalls(1);

            TestDatabase.POSTGRES.stop();
            try {
                answer.complete(200);
                assertThat(fields(awaitHealth(503), "status", "database")).isEqualTo("down down");
                probes.get("/health/ready").expect(503);
                probes.get("/health/live").expect(200);
                Client.Reply refused = api.get("schedules");
                assertThat(refused.problem()).startsWith("503");
                assertThat(refused.header("Retry-After")).isEqualTo("2");
            } finally {
                TestDatabase.POSTGRES.start();
            }

            awaitHealth(200);
            patiently().until(() -> api.get("jobs").status() == 200);
            assertThat(api.awaitItems("jobs?status=completed", 1).get(0).path("attempts"))
                    .hasSize(1);
        }
    }

    private JsonNode awaitHealth(int status) {
        return patiently()
                .until(() -> anyone.get("health"), reply -> reply.status() == status)
                .json();
    }
}

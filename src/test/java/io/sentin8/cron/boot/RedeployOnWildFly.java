package io.sentin8.cron.boot;

import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.TestDatabase;
import io.sentin8.cron.testing.WildFly;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs in the profile {@code wildfly} alone, since Payara Micro is replaced whole rather than redeployed. */
@ExtendWith(ArquillianExtension.class)
class RedeployOnWildFly {
    @Test
    void undeployingLeavesNoThreadOrConnectionAndDeployingAgainFires() throws IOException, SQLException {
        try (Owner owner = new Owner();
                Connection superuser = TestDatabase.superuser()) {
            Client api = Client.inNewEnvironment();
            api.calling(owner).create(owner, "often", "'interval_ms': 1000");
            api.as(Role.WORKER).post("queues/any/lease", "{'wait_ms': 10}").expect(200);
            owner.awaitCalls(1);
            assertThat(WildFly.threads()).contains("io.sentin8");

            WildFly.command("undeploy sentin8-cron.war --keep-content");
            patiently()
                    .untilAsserted(() -> assertThat(WildFly.threads())
                            .doesNotContain("io.sentin8", "\"cron-", "httpclient", "hikari", "housekeeper"));
            assertThat(TestDatabase.column(
                            superuser, "select query from pg_stat_activity where usename = 'cron_service'"))
                    .isEmpty();

            int before = owner.calls().size();
            WildFly.command("deploy --name=sentin8-cron.war");
            assertThat(owner.awaitCalls(before + 1)).hasSizeGreaterThan(before);
        }
    }
}

package io.sentin8.cron.metrics;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The WAR under its own context root, on a Payara Micro that has none of our configuration. */
class StockPayaraIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @Test
    void theServersMetricsHaveEveryCounterAndGaugeAndItsOpenApiHasNoStrayMember() throws IOException {
        int port = Listener.freePort(0);
        Files.writeString(
                programs.folder().resolve("loopback"),
                "set configs.config.server-config.network-config.network-listeners.network-listener.http-listener.address=127.0.0.1");
        programs.start(
                        TestDatabase.settings(TestDatabase.POSTGRES.prepare("stock_payara"), port),
                        Programs.jdk("java"),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + programs.folder(),
                        "-jar",
                        Programs.DISTRIBUTION + "/server/payara-micro.jar",
                        "--noHazelcast",
                        "--disablePhoneHome",
                        "--port",
                        String.valueOf(port),
                        "--preBootCommandFile",
                        "loopback",
                        Programs.DISTRIBUTION + "/server/sentin8-cron.war")
                .prints(" ready in ");
        Client server = Client.inNewEnvironment().at("http://127.0.0.1:" + port);
        Client api = server.at(server.url() + "/sentin8-cron");

        try (Owner owner = new Owner()) {
            owner.answers(500, "");
            api.calling(owner).create(owner, "once", "'max_retries': 0, 'run_at': '" + Instant.now() + "'");
            patiently().until(() -> scrape(server).contains("sentin8_cron_failed_jobs_total 1"));
        }

        assertThat(scrape(server))
                .contains(
                        "sentin8_cron_attempts_total{outcome=\"upstream_status\"} 1",
                        "sentin8_cron_attempts_total{outcome=\"success\"} 0",
                        "sentin8_cron_up 1",
                        "sentin8_cron_token_service_up NaN");
        assertThat(names(scrape(server)))
                .containsAll(names(scrape(api)).stream()
                        .filter(name -> !name.matches(".*_(bucket\\{.*|count|sum)"))
                        .toList());
        assertThat(server.send("GET", "/openapi", "", "Accept", "application/json")
                        .expect(200)
                        .propertyNames())
                .contains("paths")
                .doesNotContain("endpoints");
        assertThat(fields(api.get("/openapi?format=json").expect(200), "servers/0/url"))
                .isEqualTo("/sentin8-cron");
    }

    /** Our samples, without the label that the server adds. */
    private static List<String> scrape(Client from) {
        return from.in(null)
                .get("/metrics")
                .response()
                .body()
                .lines()
                .filter(line -> line.startsWith(Metrics.PREFIX))
                .map(line -> line.replaceAll(",?mp_scope=\"application\",?|\\.0$", "")
                        .replace("{}", ""))
                .toList();
    }

    private static List<String> names(List<String> samples) {
        return samples.stream().map(sample -> sample.split(" ", -1)[0]).toList();
    }
}

package io.sentin8.cron.metrics;

import static io.sentin8.cron.testing.Documents.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.Rig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MetricsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @RegisterExtension
    final Programs programs = new Programs();

    @Test
    void theyCountWhatHappenedAndNameNoTenant() throws IOException {
        rig.create("'name': 'private-name', 'max_retries': 0, " + Rig.EVERY_MINUTE);
        rig.create(Rig.EVERY_MINUTE + ", 'target_config': {'queue': 'private-queue', 'job_type': 'x'}");
        rig.tickAt("10:01:00");
        rig.owner.answers(500, "");
        rig.tickAt("10:04:02");

        assertThat(scrape(rig.node()).replace(Metrics.PREFIX, ""))
                .contains(
                        "attempts_total{outcome=\"success\"} 1.0",
                        "attempts_total{outcome=\"upstream_status\"} 1.0",
                        "attempts_total{outcome=\"timeout\"} 0.0",
                        "failed_jobs_total 1.0",
                        "skipped_slots_total{reason=\"missed\"} 4.0",
                        "lateness_seconds_bucket{le=\"1.0\"} 1\n",
                        "lateness_seconds_sum 2.0",
                        "call_duration_seconds_count 2",
                        "open_jobs{status=\"pending\"} 2.0",
                        "dead_letters 1.0",
                        "oldest_waiting_seconds{kind=\"queue\"} 182.0",
                        "oldest_waiting_seconds{kind=\"callback\"} 0.0")
                .containsPattern("tick_duration_seconds_count [1-9]")
                .doesNotContain("private-", "prod", "\"owner\"");
    }

    @Test
    void promtoolAcceptsThemAndTheAlertRulesWhichNameOnlyMetricsThatExist() throws IOException {
        String promtool = Programs.installed("promtool");
        Path rules = Path.of("server-config/prometheus/alerts.yml").toAbsolutePath();
        String scrape = scrape(rig.addNode(
                Map.of("CRON_KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:9", "CRON_OAUTH_ISSUER", rig.owner.url())));
        Files.writeString(programs.folder().resolve("scrape"), scrape);

        programs.start(Map.of(), "sh", "-c", "\"$0\" check metrics < scrape", promtool)
                .exits(0);
        assertThat(programs.start(Map.of(), promtool, "check", "rules", rules.toString())
                        .exits(0))
                .contains("SUCCESS");
        assertThat(Pattern.compile(Metrics.PREFIX + "\\w+")
                        .matcher(Files.readString(rules))
                        .results()
                        .map(MatchResult::group))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(scrape).containsPattern("\n" + name + "[ {]"));
    }

    @Test
    void theAlertsFireAlsoForWhatWasCountedBeforeTheFirstScrape() throws IOException {
        Path tests = Path.of("src/test/resources/alerts-test.yml").toAbsolutePath();

        programs.start(Map.of(), Programs.installed("promtool"), "test", "rules", tests.toString())
                .exits(0);
    }

    @Test
    void aJobsAttemptsShareOneTraceAndEachHasItsOwnSpan() {
        rig.owner.answers(500, "");
        rig.create("'run_at': '2100-01-04T10:00:30Z'");
        rig.tick();
        rig.tickAt("10:02:00");

        String trace = id(rig.jobs().get(0)).toString().replace("-", "");
        assertThat(rig.owner.calls().stream()
                        .map(call -> call.header("traceparent"))
                        .distinct())
                .hasSize(2)
                .allMatch(header -> header.matches("00-" + trace + "-[0-9a-f]{16}-01"));
    }

    private static String scrape(Node node) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        node.metrics().write(text);
        return text.toString(UTF_8);
    }
}

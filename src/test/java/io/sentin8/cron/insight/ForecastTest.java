package io.sentin8.cron.insight;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class ForecastTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private List<JsonNode> targets() {
        return shown(new Forecast(rig.transactions(), rig.node().clock()).of(rig.access, query()))
                .path("targets")
                .valueStream()
                .toList();
    }

    @Test
    void itCountsEachMinutesFiresAndNamesWhatIsBehindAPeak() {
        rig.createMany(rig.access, 7, "'cron_expression': '0 3 * * *', 'timezone': 'Europe/Berlin'");
        rig.create("'name': 'hourly', 'cron_expression': '@hourly', 'ends_at': '2100-01-05T02:00:00Z'");
        rig.create("'run_at': '2100-01-05T02:00:10Z'");
        rig.create("'run_at': '2100-01-05T10:00:31Z'");
        rig.create(Rig.EVERY_MINUTE + ", 'status': 'paused'");
        rig.create(Rig.EVERY_MINUTE + ", 'status': 'paused', 'resume_at': '2100-01-05T09:59:00Z'");
        rig.create("'interval_ms': 1500, 'target_config': {'queue': 'mail', 'job_type': 'x'}");

        assertThat(each(targets(), "target", "fires", "peaks/0/at", "peaks/0/fires"))
                .containsExactly("queue:mail 57600 2100-01-04T10:01:00Z 40", "owner 26 2100-01-05T02:00:00Z 9");
        assertThat(fields(
                        targets().get(1),
                        "per_minute/60",
                        "per_minute/61",
                        "peaks/0/timings/0/description",
                        "peaks/0/timings/0/schedules",
                        "peaks/0/timings/0/examples"))
                .isEqualTo("1 0 At 03:00 (Europe/Berlin) 7 [\"schedule-1\",\"schedule-7\"]");
    }

    @Test
    void aUrlCountsForTheTargetWithItsLongestPrefix() {
        Stream.of("a", "a/b", "ab")
                .forEach(path -> rig.target(
                        rig.access, path.replace('/', '-'), "'url_prefix': '" + rig.owner.url() + "/" + path + "'"));
        Stream.of("a", "a/a", "a/b", "a/c", "aa", "ab", "z")
                .forEach(path -> rig.create("'cron_expression': '@daily', 'target_config': {'base_url': '"
                        + rig.owner.url() + "/" + path + "'}"));

        assertThat(each(targets(), "target", "fires")).containsExactly("a 3", "owner 2", "a-b 1", "ab 1");
    }

    @Test
    void jitterFlattensAPeakAndLosesNoFire() {
        rig.createMany(rig.access, 100, "'cron_expression': '@daily', 'jitter_ms': 600000");

        assertThat(each(targets(), "fires", "peaks/0/fires")).containsExactly("100 10");
    }
}

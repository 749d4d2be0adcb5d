package io.sentin8.cron.insight;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class ForecastTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Forecast.Day forecast() {
        return new Forecast(rig.transactions(), rig.node().clock()).of(rig.access, query());
    }

    private List<JsonNode> targets() {
        return shown(forecast()).path("targets").valueStream().toList();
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

    /** The engine itself is the judge, since jitter follows from each schedule's id. */
    @Test
    void withJitterItCountsInEachMinuteTheFiresThatThenCome() {
        String queued = ", 'jitter_ms': 240000, 'target_config': {'queue': 'q', 'job_type': 'x'}";
        rig.createMany(rig.access, 30, "'cron_expression': '*/5 * * * *'" + queued);
        rig.createMany(rig.access, 30, "'run_at': '2100-01-04T10:04:00Z'" + queued);
        rig.createMany(rig.access, 10, "'interval_ms': 420000, 'ends_at': '2100-01-04T10:12:00Z'" + queued);
        rig.createMany(
                rig.access,
                10,
                "'cron_expression': '*/5 * * * *', 'status': 'paused', 'resume_at': '2100-01-04T10:12:00Z'" + queued);
        rig.tickAt("10:06:20");
        rig.createMany(rig.access, 10, "'cron_expression': '*/5 * * * *'" + queued);
        Forecast.OfTarget forecast = forecast().targets().get(0);

        for (int minute = 0; minute < 15; minute++) {
            int before = rig.jobs("status=pending").size();
            rig.setTime(Rig.time("10:07:00").plusSeconds(60L * minute).minusMillis(1));
            rig.tick();

            assertThat(forecast.perMinute()[minute])
                    .as("minute " + minute)
                    .isEqualTo(rig.jobs("status=pending").size() - before);
        }
    }

    @Test
    void aPeaksFiltersListAsManySchedulesAsItCounts() {
        String atNoon = "'cron_expression': '0 12 * * MON'";
        rig.createMany(rig.access, 3, atNoon);
        Stream.of(
                        "'timezone': 'Asia/Tokyo'",
                        "'status': 'paused'",
                        "'starts_at': '2100-01-05T00:00:00Z'",
                        "'status': 'paused', 'resume_at': '2100-01-04T13:00:00Z'",
                        "'status': 'paused', 'resume_at': '2100-01-04T11:00:00Z'",
                        "'ends_at': '2100-01-04T12:00:00Z'")
                .forEach(members -> rig.create(atNoon + ", " + members));
        rig.create("'cron_expression': '0 12 * * mon'");
        Stream.of("12:00:00", "12:00:59", "12:01:00")
                .forEach(clock -> rig.create("'run_at': '" + Rig.time(clock) + "'"));

        List<Peak.Cause> causes = forecast().targets().get(0).peaks().get(0).timings();

        assertThat(causes).map(Peak.Cause::schedules).containsExactly(6L, 2L);
        assertThat(causes)
                .map(cause -> new Catalogue(rig.transactions())
                        .list(rig.access, Fields.ofForm(cause.filters()))
                        .items()
                        .size())
                .containsExactly(6, 2);
    }
}

package io.sentin8.cron.insight;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class ActivityTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void outcomesAndLatenessAreSummedByTheMinuteInWhichTheyWereRecorded() {
        rig.create(EVERY_MINUTE + ", 'max_retries': 0");
        rig.tickAt("10:01:02");
        rig.owner.answers(500, "");
        rig.tickAt("10:04:00");

        assertThat(rig.node()
                        .activity()
                        .recent(rig.access, Duration.ofMinutes(2), 3)
                        .values())
                .containsExactly(
                        new Activity.Sums(1, 0, 0, 1, 2_000_000, 2_000_000),
                        Activity.Sums.NONE,
                        new Activity.Sums(0, 1, 2, 1, 0, 0));
    }

    @Test
    void troubleNamesTheSchedulesThatRetryOrHaveDeadLetters() {
        rig.create(EVERY_MINUTE + ", 'name': 'dead', 'max_retries': 0");
        rig.create("'name': 'retrying', 'run_at': '2100-01-04T10:01:01Z'");
        rig.create("'name': 'well', 'cron_expression': '@daily'");
        rig.owner.answers(503, "Down");
        rig.tickAt("10:01:01");

        JsonNode trouble = shown(new Trouble(rig.transactions()).of(rig.access));

        assertThat(each(
                        trouble.at("/schedules/items").valueStream().toList(),
                        "job/schedule_name",
                        "retrying",
                        "dead_letters",
                        "job/attempts/0/response_body"))
                .containsExactly("dead 0 1 Down", "retrying 1 0 Down");
        assertThat(fields(trouble, "targets/items/0/target", "targets/items/0/reason", "targets/items/1"))
                .isEqualTo("owner upstream_status -");
    }

    @Test
    void troubleCountsEveryLetterAndSaysHowManySchedulesItLeavesOut() {
        rig.target(rig.access, "early", "'url_prefix': '" + rig.owner.url() + "/early'");
        rig.create("'run_at': '2100-01-04T10:00:40Z', 'max_retries': 0, 'target_config': {'base_url': '"
                + rig.owner.url() + "/early'}");
        rig.createMany(rig.access, 600, EVERY_MINUTE + ", 'max_retries': 0");
        rig.owner.answers(500, "");
        Stream.of("10:00:40", "10:01:00", "10:02:00").forEach(rig::tickAt);

        Trouble.Report report = new Trouble(rig.transactions()).of(rig.access);

        assertThat(report.targets().items())
                .map(target -> target.target() + " " + target.deadLetters())
                .containsExactly("owner 1200", "early 1");
        assertThat(report.schedules().items()).hasSize(8).allMatch(schedule -> schedule.deadLetters() == 2);
        assertThat(report.schedules().leftOut()).isEqualTo(593);
    }
}

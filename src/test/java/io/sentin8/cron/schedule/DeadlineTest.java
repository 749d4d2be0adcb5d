package io.sentin8.cron.schedule;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.health.EnvironmentCounts;
import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadlineTest {
    private static final String WATCHED = Rig.EVERY_MINUTE + ", 'max_retries': 0, 'success_deadline_ms': 150000";

    @RegisterExtension
    final Rig rig = new Rig();

    private List<String> alarms() {
        return each(rig.events(), "type", "time", "data/overdue").stream()
                .filter(line -> line.matches(".*:(overdue|recovered) .*"))
                .map(line -> line.replace("sentin8:cron:schedule:", "").replace("2100-01-04T", ""))
                .toList();
    }

    @Test
    void oneEventWhenItBecomesOverdueAndOneWhenItRecovers() {
        rig.create(WATCHED);
        rig.tickAt("10:01:00");
        rig.owner.answers(500, "");
        Stream.of("10:02:00", "10:03:00", "10:04:29", "10:04:30", "10:05:00", "10:09:00")
                .forEach(rig::tickAt);

        assertThat(fields(shown(new EnvironmentCounts(rig.transactions()).of(rig.access)), "counts/overdue_schedules"))
                .isEqualTo("1");
        assertThat(items(shown(new Catalogue(rig.transactions()).list(rig.access, query("overdue=true")))))
                .hasSize(1);
        rig.owner.answers(200, "");
        Stream.of("10:10:00", "10:11:00").forEach(rig::tickAt);

        assertThat(alarms()).containsExactly("overdue 10:04:30Z true", "recovered 10:10:00Z false");
    }

    @Test
    void aPauseStopsTheClockAndAChangeOfLengthKeepsTheTimeUsed() {
        UUID id = rig.create(WATCHED);
        rig.owner.answers(500, "");
        rig.tickAt("10:01:00");
        rig.setTime("10:01:40");
        rig.patch(id, "'status': 'paused'");
        rig.tickAt("11:00:00");
        rig.patch(id, "'status': 'active', 'success_deadline_ms': 60000");
        Stream.of("11:00:19", "11:00:20").forEach(rig::tickAt);
        rig.patch(id, "'success_deadline_ms': null");

        assertThat(alarms()).containsExactly("overdue 11:00:20Z true", "recovered 11:00:20Z false");
    }

    @Test
    void aOneShotThatWaitedOutAPauseHasItsWholeDeadlineLeft() {
        UUID id = rig.create(
                "'run_at': '2100-01-04T10:01:00Z', 'success_deadline_ms': 60000, 'max_retries': 0, 'status': 'paused'");
        rig.owner.answers(500, "");
        rig.setTime("12:00:00");
        rig.patch(id, "'status': 'active'");
        Stream.of("12:00:00", "12:01:00").forEach(rig::tickAt);

        assertThat(alarms()).containsExactly("overdue 12:01:00Z true");
    }

    @Test
    void onlyTheLatestSlotsReplayIsARecovery() {
        rig.create(WATCHED + ", 'ends_at': '2100-01-04T10:02:00Z'");
        rig.owner.answers(500, "");
        Stream.of("10:01:00", "10:02:00", "10:04:00").forEach(rig::tickAt);
        rig.owner.answers(200, "");
        for (int letter : List.of(1, 0)) {
            new DeadLetters(rig.transactions())
                    .republish(rig.access, id(rig.deadLetters().get(letter)));
            rig.tickAt(letter == 1 ? "10:05:00" : "10:06:00");
        }

        assertThat(alarms()).containsExactly("overdue 10:04:00Z true", "recovered 10:06:00Z false");
    }

    @Test
    void aJobThatNoWorkerTakesCountsToo() {
        rig.create(WATCHED + ", 'target_config': {'queue': 'unserved', 'job_type': 'x'}");
        rig.tickAt("10:30:00");

        assertThat(alarms()).containsExactly("overdue 10:30:00Z true");
    }
}

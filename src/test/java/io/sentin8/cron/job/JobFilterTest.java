package io.sentin8.cron.job;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static io.sentin8.cron.testing.Rig.refusal;
import static io.sentin8.cron.testing.Rig.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.testing.Rig;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JobFilterTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aRangeHasTheSkippedRunsThatReachIntoItAndItsBackfilledSlots() {
        UUID id = rig.create(EVERY_MINUTE);
        rig.create("'cron_expression': '@daily'");
        Stream.of("10:01:00", "10:10:00").forEach(rig::tickAt);
        new Backfill(rig.transactions())
                .run(rig.access, id, query("from=" + time("10:03:00"), "to=" + time("10:05:00")));
        rig.tick();
        String[] range = {"from=" + time("10:01:00"), "to=" + time("10:04:00"), "limit=1"};

        assertThat(each(rig.jobs(range), "scheduled_for", "backfill", "skipped_count"))
                .map(line -> line.substring(11))
                .containsExactly("10:01:00Z false -", "10:09:00Z false 8", "10:03:00Z true -", "10:04:00Z true -");
        assertThat(rig.jobs(range[0], range[1], "status=skipped")).hasSize(1);
        assertThat(rig.jobs(range[0], range[1], "schedule_name=schedule-2")).isEmpty();
        assertThat(rig.jobs("to=" + time("10:01:59"))).hasSize(1);
    }

    @Test
    void aNameTakesInTheDeletedSchedulesThatHadItButATaskWillNotChooseBetweenThem() {
        String members = "'name': 'nightly', 'max_retries': 0, " + EVERY_MINUTE;
        rig.owner.answers(500, "");
        UUID first = rig.create(members);
        rig.create(EVERY_MINUTE);
        rig.tickAt("10:01:00");
        rig.delete(first);
        rig.create(members);
        rig.tickAt("10:02:00");
        String name = "schedule_name= Nightly";

        assertThat(each(rig.jobs(name), "schedule_name")).containsExactly("nightly", "nightly");
        assertThat(rig.jobs(name, "schedule_id=" + first)).hasSize(1);
        assertThat(refusal(() -> rig.jobs("schedule_name=night")))
                .isEqualTo("400 schedule_name: no schedule is named night; give a whole name");
        assertThat(new DeadLetters(rig.transactions())
                        .list(rig.access, query(name))
                        .items())
                .hasSize(2);
        assertThat(new Journal(rig.transactions()).read(rig.access, query(name)).items())
                .hasSize(3);
        assertThat(refusal(() -> new LetterTasks(rig.transactions(), () -> {})
                        .start(rig.access, LetterAction.DISCARD, query(name))))
                .startsWith("400 schedule_name: 2 schedules of that name have dead letters");
    }
}

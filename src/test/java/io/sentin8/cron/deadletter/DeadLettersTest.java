package io.sentin8.cron.deadletter;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.job.Job;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadLettersTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private DeadLetters deadLetters;
    private UUID schedule;
    private UUID letter;
    private UUID failedJob;

    @BeforeEach
    void failAJob() {
        deadLetters = new DeadLetters(rig.transactions());
        schedule = rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0, 'payload': '" + "p".repeat(50_000) + "'");
        rig.owner.answers(500, "");
        rig.tickAt("10:01:00");
        rig.setTime("10:01:10");
        letter = id(rig.deadLetters().get(0));
        failedJob = id(rig.jobs().get(0));
    }

    @Test
    void everyReplaySendsTheFirstJobsBody() {
        rig.patch(schedule, "'name': 'renamed', 'payload': 'changed'");

        assertThat(fields(shown(deadLetters.republish(rig.access, letter)), "status", "trigger", "replay_of"))
                .isEqualTo("pending replay " + failedJob);
        rig.tick();
        rig.owner.answers(200, "");
        rig.setTime("10:01:20");
        UUID last = id(shown(deadLetters.retry(rig.access, id(rig.jobs().get(1)))));
        rig.tick();

        List<Owner.Call> calls = rig.owner.calls();
        assertThat(calls)
                .hasSize(3)
                .extracting(Owner.Call::body)
                .containsOnly(calls.get(0).body());
        assertThat(calls)
                .extracting(call -> call.header("Idempotency-Key"))
                .containsOnly(calls.get(0).header("Idempotency-Key"));
        assertThat(calls.get(2).header("Cron-Job-Id")).isEqualTo(last.toString());
        assertThat(rig.deadLetters()).isEmpty();
    }

    @Test
    void republishAndRetryRacingMakeOneJob() {
        List<Integer> statuses = race(8, index -> {
            try {
                Job unused = index % 2 == 0
                        ? deadLetters.republish(rig.access, letter)
                        : deadLetters.retry(rig.access, failedJob);
                return 202;
            } catch (Problem lost) {
                return lost.status();
            }
        });

        assertThat(statuses).containsOnlyOnce(202).isSubsetOf(202, 404, 409);
        assertThat(each(rig.jobs(), "trigger")).containsExactly("schedule", "replay");
        assertThat(rig.eventTypes()).containsOnlyOnce("dlq:republished");
    }

    @Test
    void aReplayQueuesBehindAnOpenJob() {
        rig.run(schedule);

        assertThat(fields(shown(deadLetters.republish(rig.access, letter)), "status"))
                .isEqualTo("queued");
    }

    @Test
    void aDeletedSchedulesLetterCanOnlyBeDiscarded() {
        rig.delete(schedule);

        assertThat(refusal(() -> deadLetters.republish(rig.access, letter))).startsWith("409");
        deadLetters.discard(rig.access, letter);

        assertThat(rig.deadLetters()).isEmpty();
        assertThat(rig.eventTypes()).endsWith("dlq:discarded");
        assertThat(refusal(() -> deadLetters.retry(rig.access, failedJob))).startsWith("409");
    }
}

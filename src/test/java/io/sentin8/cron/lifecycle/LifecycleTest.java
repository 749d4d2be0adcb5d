package io.sentin8.cron.lifecycle;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.quoted;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.testing.Rig;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LifecycleTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPauseHoldsWaitingJobsAndAResumeAccountsForThePassedSlots() {
        UUID id = rig.create(EVERY_MINUTE);
        rig.setTime("10:01:00");

        assertThat(fields(
                        rig.patch(id, "'status': 'paused', 'pause_reason': 'release'"),
                        "status",
                        "pause_reason",
                        "next_run_at"))
                .isEqualTo("paused release null");
        rig.tickAt("10:04:30");
        assertThat(rig.owner.calls()).isEmpty();
        assertThat(refusal(() -> rig.run(id))).startsWith("409");

        assertThat(fields(rig.patch(id, "'status': null"), "pause_reason", "next_run_at"))
                .isEqualTo("null 2100-01-04T10:05:00Z");
        rig.tick();
        assertThat(rig.history()).containsExactly("10:01:00 completed", "10:04:00 skipped paused");
        assertThat(fields(rig.jobs().get(1), "skipped_count")).isEqualTo("3");
        assertThat(rig.eventTypes())
                .containsExactly(
                        "schedule:created", "schedule:paused", "job:skipped", "schedule:resumed", "schedule:completed");
    }

    @Test
    void aCallUnderWayIsRecordedAndItsRetryWaitsForTheResume() {
        UUID id = rig.create(EVERY_MINUTE + ", 'retry_base_ms': 100");
        Rig.HeldCall call = rig.holdCallAt("10:01:00");

        rig.patch(id, "'status': 'paused'");
        call.finish(500);
        rig.tickAt("10:01:30");

        assertThat(rig.history()).containsExactly("10:01:00 pending upstream_status");
        assertThat(rig.owner.calls()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterTheReplyToAPauseOrDeleteNoAttemptStartsEvenWhileTicksRace(boolean pause) {
        List<UUID> ids =
                Stream.generate(() -> rig.create(EVERY_MINUTE)).limit(40).toList();
        rig.target(rig.access, "owner", "'url_prefix': '" + rig.owner.url() + "', 'max_concurrency': 1");
        Node other = rig.addNode(Map.of());
        Map<UUID, Integer> attemptsAtReply = new HashMap<>();
        rig.setTime("10:01:00");

        race(3, runner -> switch (runner) {
            case 0 -> rig.tick();
            case 1 -> Rig.tick(other);
            default -> {
                for (UUID id : ids) {
                    if (pause) {
                        rig.patch(id, "'status': 'paused'");
                    } else {
                        rig.delete(id);
                    }
                    attemptsAtReply.put(id, attempts(id));
                }
                yield ids;
            }
        });
        rig.tickAt("10:03:00");

        assertThat(ids)
                .allSatisfy(id -> assertThat(rig.owner.calls())
                        .filteredOn(call -> call.field("schedule_id").equals(id.toString()))
                        .hasSize(attempts(id))
                        .hasSizeLessThanOrEqualTo(attemptsAtReply.get(id)));
    }

    private int attempts(UUID id) {
        return rig.jobs("schedule_id=" + id).stream()
                .mapToInt(job -> job.path("attempts").size())
                .sum();
    }

    @Test
    void aPauseBetweenASlotAndItsJitteredFireSkipsNothing() {
        UUID id = rig.create("'cron_expression': '1 10 * * *', 'jitter_ms': 80000000");
        Instant fire = Instant.parse(fields(rig.schedule(id), "next_run_at"));
        rig.setTime(fire.minusNanos(1_000));

        rig.patch(id, "'status': 'paused'");
        rig.patch(id, "'status': 'active'");
        rig.setTime(fire);
        rig.tick();

        assertThat(rig.history()).containsExactly("10:01:00 completed");
    }

    @Test
    void aPauseEndsByItselfAtItsTime() {
        UUID id = rig.create(EVERY_MINUTE + ", 'status': 'paused', 'resume_at': '2100-01-04T10:02:30Z'");

        Stream.of("10:02:00", "10:02:30", "10:03:00").forEach(rig::tickAt);

        assertThat(rig.history()).containsExactly("10:02:00 skipped paused", "10:03:00 completed");
        assertThat(fields(rig.schedule(id), "status", "resume_at")).isEqualTo("active null");
    }

    @Test
    void aSlotAtTheVeryEndOfAPauseFires() {
        rig.create(EVERY_MINUTE + ", 'status': 'paused', 'resume_at': '2100-01-04T10:03:00Z'");

        rig.tickAt("10:03:00.2");

        assertThat(rig.history()).containsExactly("10:02:00 skipped paused", "10:03:00 completed");
    }

    @Test
    void aOneShotWhoseTimePassedWhilePausedFiresOnResume() {
        UUID id = rig.create("'run_at': '2100-01-04T10:01:00Z', 'status': 'paused'");
        rig.setTime("12:00:00");

        rig.patch(id, "'status': 'active'");
        rig.tick();

        assertThat(rig.history()).containsExactly("10:01:00 completed");
        assertThat(refusal(() -> rig.patch(id, "'status': 'paused'"))).startsWith("409");
    }

    @Test
    void aChangeOfExpressionNeverFiresAPastSlot() {
        UUID id = rig.create("'cron_expression': '0 12 * * *'");
        rig.setTime("10:30:10");

        assertThat(fields(rig.patch(id, EVERY_MINUTE), "next_run_at", "version"))
                .isEqualTo("2100-01-04T10:31:00Z 2");
        rig.tick();

        assertThat(rig.history()).isEmpty();
    }

    @Test
    void aDueSlotKeepsTheOldPayloadAndGoesToTheNewUrl() {
        String old = "o".repeat(40_000);
        UUID id = rig.create(EVERY_MINUTE + ", 'payload': '" + old + "'");
        rig.setTime("10:01:01");

        rig.patch(
                id,
                "'cron_expression': '0 0 * * *', 'payload': 'new', 'target_config': {'internal_path': '/a%2Fb?c=%20'}");
        rig.tick();

        assertThat(rig.owner.calls())
                .extracting(call -> call.field("payload"), call -> call.uri().toString())
                .containsExactly(tuple(old, "/a%2Fb?c=%20"));
    }

    @Test
    void aClockThatStepsBackRepeatsNoSlot() {
        UUID id = rig.create(EVERY_MINUTE);
        rig.tickAt("10:01:00");
        rig.setTime("10:00:50");

        rig.patch(id, "'cron_expression': '*/1 * * * *'");
        rig.tickAt("10:01:00");

        assertThat(rig.history()).containsExactly("10:01:00 completed");
    }

    @Test
    void aPatchMergesAndNullRestoresADefault() {
        UUID id = rig.create(
                EVERY_MINUTE + ", 'max_retries': 9, 'labels': {'a': '1', 'b': '2'}, 'payload': {'x': 1.50, 'y': 2}");

        JsonNode patched =
                rig.patch(id, "'max_retries': null, 'labels': {'a': null, 'c': '3'}, 'payload': {'y': null}");

        assertThat(fields(patched, "max_retries", "labels", "payload"))
                .isEqualTo(quoted("3 {'b':'2','c':'3'} {'x':1.5}"));
        assertThat(fields(rig.patch(id, "'max_retries': 3"), "version")).isEqualTo("2");
        assertThat(fields(
                        rig.patch(id, "'schedule_type': 'one_shot', 'run_at': '2100-01-05T00:00:00Z'"),
                        "cron_expression",
                        "next_run_at"))
                .isEqualTo("- 2100-01-05T00:00:00Z");
    }

    @Test
    void aNewTimeRevivesAFinishedOneShot() {
        UUID id = rig.create("'run_at': '2100-01-04T10:01:00Z'");
        rig.tickAt("10:01:00");

        assertThat(fields(rig.patch(id, "'run_at': '2100-01-04T10:02:00Z'"), "status"))
                .isEqualTo("active");
        rig.tickAt("10:02:00");

        assertThat(rig.history()).containsExactly("10:01:00 completed", "10:02:00 completed");
    }

    @Test
    void aDeleteCancelsWaitingJobsKeepsTheIdAndFreesTheName() {
        UUID id = rig.create("'name': 'report', " + EVERY_MINUTE);
        rig.run(id);
        rig.setTime("10:01:00");

        rig.delete(id);
        rig.delete(id);
        rig.tickAt("10:02:00");

        assertThat(rig.history())
                .containsExactly("10:00:30 cancelled schedule_deleted", "10:01:00 cancelled schedule_deleted");
        assertThat(fields(rig.schedule(id), "status", "next_run_at")).isEqualTo("deleted null");
        assertThat(refusal(() -> rig.patch(id, "'status': 'active'"))).startsWith("409");
        assertThat(rig.create("'name': 'report', " + EVERY_MINUTE)).isNotEqualTo(id);
    }

    @Test
    void aRenameCannotTakeAnotherSchedulesName() {
        rig.create("'name': 'taken', " + EVERY_MINUTE);
        UUID id = rig.create(EVERY_MINUTE);

        assertThat(refusal(() -> rig.patch(id, "'name': 'taken'"))).startsWith("409 name");
    }

    @Test
    void aManualRunIsSafeToRepeatUnderOneKey() {
        UUID id = rig.create("'cron_expression': '@yearly'");
        Runs runs = new Runs(rig.transactions());

        List<UUID> jobs = new ArrayList<>(race(4, index -> id(shown(runs.runNow(rig.access, id, "deploy-7", null)))));
        rig.tick();
        jobs.add(id(shown(runs.runNow(rig.access, id, "\"deploy-7\"", null))));

        assertThat(jobs).containsOnly(jobs.get(0));
        assertThat(rig.owner.calls()).hasSize(1);
    }
}

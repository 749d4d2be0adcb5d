package io.sentin8.cron.deadletter;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.refusal;
import static io.sentin8.cron.testing.Rig.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LetterTasksTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private LetterTasks tasks() {
        return new LetterTasks(rig.transactions(), () -> {});
    }

    private JsonNode start(LetterAction action, String... fields) {
        return shown(tasks().start(rig.access, action, query(fields)));
    }

    private String progress() {
        return fields(items(shown(tasks().list(rig.access, query()))).get(0), "status", "done", "count", "refused");
    }

    private void failAt(String... clocks) {
        rig.owner.answers(500, "");
        Stream.of(clocks).forEach(rig::tickAt);
        rig.owner.answers(200, "");
    }

    private void runToTheEnd() {
        patiently().pollInSameThread().until(() -> {
            rig.node().letterTasks().step();
            rig.tick();
            return !progress().startsWith("running");
        });
    }

    @Test
    void everyLetterRunsOnceAndInItsSchedulesOrderAcrossARestart() {
        rig.createMany(rig.access, 130, Rig.EVERY_MINUTE + ", 'max_retries': 0");
        UUID gone = rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0");
        failAt("10:01:00", "10:02:00", "10:03:00", "10:04:00", "10:05:00");
        rig.delete(gone);
        assertThat(fields(start(LetterAction.REPUBLISH, "all=true", "dry_run=true"), "count", "id"))
                .isEqualTo("655 -");

        start(LetterAction.REPUBLISH, "target=owner");
        rig.node().letterTasks().step();
        assertThat(progress()).matches("running \\d\\d\\d? 655 0");
        rig.stopNodes();
        rig.addNode(Map.of());
        runToTheEnd();

        assertThat(progress()).isEqualTo("finished 650 655 5");
        assertThat(rig.owner.calls().stream()
                        .skip(655)
                        .collect(Collectors.groupingBy(
                                call -> call.field("schedule_id"),
                                Collectors.mapping(
                                        call -> call.field("scheduled_for").substring(15, 16), Collectors.joining())))
                        .values())
                .hasSize(130)
                .containsOnly("12345");
        assertThat(each(rig.deadLetters(), "schedule_id")).hasSize(5).containsOnly(gone.toString());
    }

    @Test
    void filtersPickLettersAndLatestOnlyTakesEachSchedulesNewestMatch() {
        rig.createMany(rig.access, 2, Rig.EVERY_MINUTE + ", 'max_retries': 0");
        failAt("10:01:00", "10:02:00", "10:03:00", "10:04:00");

        start(LetterAction.REPUBLISH, "latest_only=true", "to=" + time("10:03:00"));
        runToTheEnd();
        start(LetterAction.DISCARD, "from=" + time("10:02:00"), "reason=upstream_status");
        runToTheEnd();

        assertThat(rig.owner.calls().stream().skip(8).map(call -> call.field("scheduled_for")))
                .hasSize(2)
                .containsOnly("2100-01-04T10:03:00Z");
        assertThat(each(rig.deadLetters(), "scheduled_for")).hasSize(2).containsOnly("2100-01-04T10:01:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'schedule_id': null}",
                "{'target': ''}",
                "{'target': 'own er'}",
                "{'schedule_name': 'absent'}",
                "{'all': true, 'plan_token': ''}",
                "{'all': true, 'plan_token': null}",
                "{'from': '2100-01-02T00:00:00Z', 'to': '2100-01-01T00:00:00Z'}"
            })
    void aFilterThatIsASlipStartsNothing(String filter) {
        assertThat(refusal(() -> tasks().start(rig.access, LetterAction.DISCARD, query().and(body(filter)))))
                .startsWith("400");
        assertThat(items(shown(tasks().list(rig.access, query())))).isEmpty();
    }

    @Test
    void aPausedScheduleTakesItsReplaysAndKeepsNoTaskWaiting() {
        UUID id = rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0");
        failAt("10:01:00", "10:02:00", "10:03:00", "10:04:00", "10:05:00");
        rig.patch(id, "'status': 'paused'");
        start(LetterAction.REPUBLISH, "all=true");
        runToTheEnd();

        assertThat(progress()).isEqualTo("finished 5 5 0");
        assertThat(rig.owner.calls()).hasSize(5);
    }

    @Test
    void aTaskKeepsItsRateWaitsForACrowdedTargetAndCanBeStopped() {
        rig.createMany(rig.access, 300, "'run_at': '2100-01-04T10:01:00Z', 'max_retries': 0");
        failAt("10:01:00");
        UUID paced = id(start(LetterAction.REPUBLISH, "all=true", "rate_per_second=0.5"));
        for (String clock : List.of("10:01:00", "10:01:01", "10:01:02", "10:01:03")) {
            rig.setTime(clock);
            rig.node().letterTasks().step();
        }
        tasks().cancel(rig.access, paced);
        assertThat(progress()).isEqualTo("cancelled 2 300 0");
        assertThat(refusal(() -> tasks().cancel(rig.access, paced))).isEqualTo("409 The task has ended");

        start(LetterAction.REPUBLISH, "all=true");
        IntStream.range(0, 5).forEach(step -> rig.node().letterTasks().step());
        assertThat(progress()).isEqualTo("running 100 298 0");
        runToTheEnd();
        assertThat(progress()).isEqualTo("finished 298 298 0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'all': false}",
                "{'all': ''}",
                "{'dry_run': true}",
                "{'latest_only': true, 'rate_per_second': 5}",
                "{'to': '2200-01-01T00:00:00Z'}"
            })
    void takingEveryLetterNeedsAll(String fields) {
        for (LetterAction action : LetterAction.values()) {
            assertThat(refusal(() -> tasks().start(rig.access, action, query().and(body(fields)))))
                    .startsWith("400 all: ");
        }
        assertThat(items(shown(tasks().list(rig.access, query())))).isEmpty();
    }
}

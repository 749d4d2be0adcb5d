package io.sentin8.cron.fleet;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkPauseTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aResumeByReasonLiftsOnlyItsOwnPause() {
        BulkPause bulk = new BulkPause(rig.transactions());
        rig.createMany(rig.access, 45, Rig.EVERY_MINUTE + ", 'labels': {'team': 'a'}");
        UUID broken = rig.create(
                Rig.EVERY_MINUTE + ", 'labels': {'team': 'a'}, 'status': 'paused', 'pause_reason': 'broken'");
        rig.create("'name': 'other-team', " + Rig.EVERY_MINUTE);

        assertThat(fields(shown(bulk.pause(rig.access, query("label=team=a", "dry_run=TRUE"))), "dry_run", "count"))
                .isEqualTo("true 45");
        assertThat(rig.eventTypes()).containsOnly("schedule:created");
        assertThat(fields(
                        shown(bulk.pause(rig.access, query("label=team=a").and(body("{'pause_reason': 'deploy'}")))),
                        "count"))
                .isEqualTo("45");
        rig.tickAt("10:01:00");
        assertThat(rig.owner.calls())
                .singleElement()
                .matches(call -> call.field("schedule_name").equals("other-team"));

        assertThat(fields(shown(bulk.resume(rig.access, query("pause_reason=deploy"))), "count"))
                .isEqualTo("45");
        assertThat(rig.jobs("status=skipped")).hasSize(45);
        assertThat(fields(rig.schedule(broken), "status", "pause_reason")).isEqualTo("paused broken");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'label': 7}",
                "{'label': []}",
                "{'target': null}",
                "{'target': 'typo'}",
                "{'name': ' '}",
                "{'label': ['team']}",
                "{'labels': 'team=a'}",
                "{'name': [null]}",
                "{'dry_run': 1}",
                "{'interval_ms': true}"
            })
    void aFilterThatIsNotUnderstoodPausesNothing(String filter) {
        UUID id = rig.create(Rig.EVERY_MINUTE);

        assertThat(refusal(() -> new BulkPause(rig.transactions()).pause(rig.access, query().and(body(filter)))))
                .startsWith("400");
        assertThat(fields(rig.schedule(id), "status")).isEqualTo("active");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'all': false}",
                "{'all': ''}",
                "{'dry_run': true}",
                "{'overdue': false, 'stranded': false}"
            })
    void takingTheWholeEnvironmentNeedsAll(String fields) {
        BulkPause bulk = new BulkPause(rig.transactions());

        assertThat(refusal(() -> bulk.pause(
                        rig.access,
                        query("status=active", "pause_reason=deploy").and(body(fields)))))
                .startsWith("400 all: ");
        assertThat(refusal(() -> bulk.resume(rig.access, query("status=paused").and(body(fields)))))
                .startsWith("400 all: ");
    }

    @Test
    void allTakesEverythingThatAFilterLeaves() {
        BulkPause bulk = new BulkPause(rig.transactions());
        rig.create("'name': 'a', " + Rig.EVERY_MINUTE);
        rig.create("'name': 'b', " + Rig.EVERY_MINUTE);

        assertThat(fields(shown(bulk.pause(rig.access, query("all=true"))), "count"))
                .isEqualTo("2");
        assertThat(fields(shown(bulk.resume(rig.access, query("all=true", "name=b"))), "count", "names/0"))
                .isEqualTo("1 b");
    }
}

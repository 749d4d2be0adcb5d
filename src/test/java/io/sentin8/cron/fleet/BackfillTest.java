package io.sentin8.cron.fleet;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.refusal;
import static io.sentin8.cron.testing.Rig.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BackfillTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private JsonNode backfill(UUID id, String from, String to, boolean dryRun) {
        return shown(new Backfill(rig.transactions())
                .run(rig.access, id, query("from=" + time(from), "to=" + time(to), "dry_run=" + dryRun)));
    }

    @Test
    void skippedSlotsRunInOrderOnceEachUnderTheTimingThatTheyHad() {
        UUID id = rig.create(Rig.EVERY_MINUTE);
        rig.tickAt("10:04:00");
        rig.patch(id, "'cron_expression': '*/5 * * * *', 'status': 'paused'");
        rig.setTime("10:21:00");
        assertThat(refusal(() -> backfill(id, "10:00:00", "11:00:00", false))).startsWith("409 The schedule is paused");
        rig.patch(id, "'status': 'active', 'cron_expression': '0 0 1 1 *'");

        assertThat(fields(backfill(id, "10:02:00", "10:12:00", true), "count")).isEqualTo("4");
        assertThat(rig.jobs("status=pending")).isEmpty();
        assertThat(race(
                        3,
                        index -> backfill(id, "10:02:00", "10:12:00", false)
                                .path("count")
                                .asInt()))
                .containsExactlyInAnyOrder(4, 0, 0);
        rig.tick();
        backfill(id, "09:00:00", "11:00:00", false);
        rig.tick();

        assertThat(rig.owner.calls().stream()
                        .map(call -> call.field("scheduled_for").substring(11, 16)))
                .containsExactly("10:04", "10:02", "10:03", "10:05", "10:10", "10:01", "10:15", "10:20");
        assertThat(rig.owner.calls().stream().map(call -> call.header("Idempotency-Key")))
                .doesNotHaveDuplicates();
        assertThat(fields(
                        shown(new Explain(rig.transactions()).explain(rig.access, id, query("at=" + time("10:02:00")))),
                        "outcome",
                        "job/backfill",
                        "job/trigger"))
                .isEqualTo("ran true manual");
    }

    @ParameterizedTest
    @ValueSource(strings = {"skip", "allow"})
    void theyGoOneAtATimeAndAfterAnySlot(String overlap) {
        UUID id = rig.create(Rig.EVERY_MINUTE + ", 'overlap': '" + overlap + "'");
        rig.tickAt("10:04:00");
        backfill(id, "10:00:00", "10:04:00", false);
        assertThat(each(rig.jobs("status=pending"), "scheduled_for")).containsExactly("2100-01-04T10:01:00Z");

        Rig.HeldCall first = rig.holdCallAt("10:04:30");
        rig.tickAt("10:05:00");
        first.finish(200);
        rig.tick();
        assertThat(rig.owner.calls().stream()
                        .map(call -> call.field("scheduled_for").substring(11, 16)))
                .containsExactly("10:04", "10:01", "10:05", "10:02", "10:03");
    }

    @Test
    void moreThanAThousandAreRefusedWithWhereToStop() {
        UUID id = rig.create("'interval_ms': 1000");
        rig.tickAt("11:00:00");

        assertThat(refusal(() -> backfill(id, "10:00:00", "11:00:00", false)))
                .endsWith("the first 1,000 end at 2100-01-04T10:17:09Z");
        assertThat(fields(backfill(id, "10:00:00", "10:17:09", false), "count")).isEqualTo("1000");
    }
}

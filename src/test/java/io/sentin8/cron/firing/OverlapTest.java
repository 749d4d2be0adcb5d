package io.sentin8.cron.firing;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OverlapTest {
    private static final String SLOW = EVERY_MINUTE + ", 'timeout_ms': 3600000";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void bySkipASlotBehindAnOpenJobIsSkipped() {
        rig.create(SLOW);
        Rig.HeldCall first = rig.holdCallAt("10:01:00");

        rig.tickAt("10:02:00");
        first.finish(200);
        rig.tickAt("10:03:00");

        assertThat(rig.history())
                .containsExactly("10:01:00 completed", "10:02:00 skipped overlap", "10:03:00 completed");
    }

    @Test
    void byQueueOneSlotWaits() {
        rig.create(SLOW + ", 'overlap': 'queue'");
        Rig.HeldCall first = rig.holdCallAt("10:01:00");

        rig.tickAt("10:02:00");
        rig.tickAt("10:03:00");
        assertThat(rig.history()).containsExactly("10:01:00 running", "10:02:00 queued", "10:03:00 skipped overlap");

        first.finish(200);
        rig.tick();
        assertThat(rig.history()).startsWith("10:01:00 completed", "10:02:00 completed");
    }

    @Test
    void byAllowUpToAHundredJobsAreOpen() {
        rig.create(EVERY_MINUTE + ", 'overlap': 'allow', 'retry_base_ms': 86400000, 'retry_cap_ms': 86400000");
        rig.owner.answers(500, "");

        for (int minute = 1; minute <= 101; minute++) {
            rig.setTime(Rig.time("10:00:00").plusSeconds(60L * minute));
            rig.tick();
        }

        assertThat(rig.owner.calls()).hasSize(100);
        assertThat(rig.history()).endsWith("11:40:00 pending upstream_status", "11:41:00 skipped overlap");
    }

    @Test
    void aManualRunQueuesBehindAnOpenJob() {
        UUID id = rig.create(SLOW);
        Rig.HeldCall slot = rig.holdCallAt("10:01:00");
        rig.setTime("10:01:10");

        assertThat(fields(rig.run(id), "status", "trigger")).isEqualTo("queued manual");
        slot.finish(200);
        rig.tick();

        assertThat(rig.history()).containsExactly("10:01:00 completed", "10:01:10 completed");
    }

    @Test
    void aManualRunNeverCausesASkip() {
        rig.run(rig.create(SLOW));
        Rig.HeldCall manual = rig.holdCallAt("10:00:30");

        rig.tickAt("10:01:00");
        rig.tickAt("10:02:00");
        manual.finish(200);
        rig.tick();

        assertThat(rig.history()).containsExactly("10:00:30 completed", "10:01:00 completed", "10:02:00 completed");
    }

    @Test
    void aOneShotThatIsMovedWhileItsJobAwaitsARetryRunsAfterThatJob() {
        UUID id = rig.create("'run_at': '2100-01-04T10:00:30Z', 'payload': 'old'");
        rig.owner.answers(500, "");
        rig.tick();
        rig.patch(id, "'run_at': '2100-01-04T10:01:00Z', 'payload': 'new'");
        rig.owner.answers(200, "");

        rig.tickAt("10:01:00");
        assertThat(rig.history()).containsExactly("10:00:30 pending upstream_status", "10:01:00 queued");
        rig.tickAt("10:01:30");

        assertThat(rig.history()).containsExactly("10:00:30 completed", "10:01:00 completed");
        assertThat(rig.owner.calls()).extracting(call -> call.field("payload")).containsExactly("old", "old", "new");
    }
}

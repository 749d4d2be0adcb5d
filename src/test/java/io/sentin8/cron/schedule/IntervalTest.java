package io.sentin8.cron.schedule;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.timing.Interval;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntervalTest {
    private static final String HOURLY = "'name': 'sweep', 'interval_ms': 3600000";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aNewScheduleFiresItsCurrentSlotAndThenTheNext() {
        rig.setTime("10:37:00");
        rig.create(HOURLY);

        assertThat(Stream.of("10:37:00", "10:37:00", "10:59:59", "11:00:00")
                        .map(time -> rig.tickAt(time).enqueued()))
                .containsExactly(1, 0, 0, 1);
        assertThat(rig.history()).containsExactly("10:00:00 completed", "11:00:00 completed");
    }

    @Test
    void aLaterStartOrAChangeFiresNoPastSlot() {
        UUID id = rig.create(HOURLY + ", 'starts_at': '2100-01-04T10:00:01Z'");

        assertThat(fields(rig.schedule(id), "next_run_at")).isEqualTo("2100-01-04T11:00:00Z");
        assertThat(fields(rig.patch(id, "'starts_at': null, 'interval_ms': 600000"), "next_run_at"))
                .isEqualTo("2100-01-04T10:10:00Z");
    }

    @Test
    void missedSlotsAreCountedUpToTheEnd() {
        rig.create("'interval_ms': 1000, 'ends_at': '2100-01-04T20:00:30.5Z'");

        rig.tickAt("23:00:00");

        assertThat(rig.history()).containsExactly("20:00:29 skipped missed", "20:00:30 completed");
        assertThat(fields(rig.jobs().get(0), "skipped_count")).isEqualTo("36000");
    }

    @Test
    void manyHostsAndRepeatedDeletesStillMakeOneJobForASlot() {
        UUID id = race(20, host -> rig.create(HOURLY)).get(0);
        rig.tick();

        rig.delete(id);
        rig.delete(rig.create(HOURLY));
        assertThat(refusal(() -> rig.create(HOURLY + ", 'payload': 2"))).startsWith("409 payload");
        rig.create(HOURLY);
        rig.tick();
        rig.tickAt("11:00:00");

        assertThat(rig.history()).containsExactly("10:00:00 completed", "11:00:00 completed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"999", "31536000001", "1000.5"})
    void aLengthOutsideTheRuleIsRefused(String millis) {
        assertThat(refusal(() -> rig.create("'interval_ms': " + millis)))
                .isEqualTo("400 interval_ms: must be a whole number from 1,000 to 31,536,000,000");
    }

    @ParameterizedTest
    @CsvSource({
        "1000, Every second",
        "1500, Every 1500 milliseconds",
        "5400000, Every 90 minutes",
        "172800000, Every 2 days"
    })
    void aLengthIsDescribedInItsLargestWholeUnit(long millis, String description) {
        assertThat(new Interval(Duration.ofMillis(millis)).description()).isEqualTo(description);
    }

    @Test
    void oneThatIsMadeJustBeforeItsSecondSlotRunsBothInOrder() {
        rig.setTime("10:59:59.999");
        rig.create(HOURLY);

        rig.tickAt("11:00:00.001");

        assertThat(rig.history()).containsExactly("10:00:00 completed", "11:00:00 completed");
        assertThat(rig.owner.calls())
                .extracting(call -> call.field("scheduled_for"))
                .isSorted();
    }

    @Test
    void aFirstSlotThatNoNodeTookUpIsMissedLikeAnyOther() {
        rig.create(HOURLY);

        rig.tickAt("11:00:00");

        assertThat(rig.history()).containsExactly("10:00:00 skipped missed", "11:00:00 completed");
    }
}

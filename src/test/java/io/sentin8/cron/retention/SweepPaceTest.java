package io.sentin8.cron.retention;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SweepPaceTest {
    private static final Duration BATCH = Duration.ofMillis(50);

    private final AtomicLong nanos = new AtomicLong();
    private final SweepPace pace = new SweepPace(nanos::get);

    @Test
    void aNodesFirstSweepRestsHoweverLongItTakes() {
        pace.begin(Instant.EPOCH);
        nanos.addAndGet(Duration.ofHours(9).toNanos());

        assertThat(pace.restAfter(BATCH)).isEqualTo(Duration.ofMillis(100));
    }

    /** With all its rests a sweep would take a fifth longer than the stretch that it covers, and each would be longer than the last. */
    @Test
    void sweepsKeepPaceWithARateThatRestingWouldNot() {
        Duration covered = Duration.ofHours(1);
        for (int sweep = 0; sweep < 20; sweep++) {
            long began = nanos.get();
            pace.begin(Instant.EPOCH.plusNanos(began));
            for (long batches = covered.multipliedBy(2).dividedBy(5).dividedBy(BATCH); batches > 0; batches--) {
                nanos.addAndGet(BATCH.toNanos());
                nanos.addAndGet(pace.restAfter(BATCH).toNanos());
            }
            nanos.accumulateAndGet(began + Duration.ofMinutes(5).toNanos(), Math::max);
            covered = Duration.ofNanos(nanos.get() - began);
        }

        assertThat(covered).isEqualTo(Duration.ofMinutes(5));
    }
}

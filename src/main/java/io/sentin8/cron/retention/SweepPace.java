package io.sentin8.cron.retention;

import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How long a sweep rests between its batches. It leaves the machine to firing, unless that would have it remove rows more
 * slowly than they are written.
 */
final class SweepPace {
    /** A rest is this many times as long as the batch took. */
    private static final int REST = 2;

    private final LongSupplier timer;
    private @Nullable Instant lastCutoff;
    private long began;

    /** Half of the stretch of history that the sweep covers. Null for a node's first, which may meet a backlog of any age. */
    private @Nullable Duration allowed;

    SweepPace(LongSupplier timer) {
        this.timer = timer;
    }

    void begin(Instant cutoff) {
        began = timer.getAsLong();
        allowed =
                lastCutoff == null ? null : Duration.between(lastCutoff, cutoff).dividedBy(2);
        lastCutoff = cutoff;
    }

    Duration restAfter(Duration batch) {
        boolean behind =
                allowed != null && Duration.ofNanos(timer.getAsLong() - began).compareTo(allowed) > 0;
        return behind ? Duration.ZERO : batch.multipliedBy(REST);
    }
}

package io.sentin8.cron.fleet;

import io.sentin8.cron.timing.Timing;
import io.sentin8.cron.timing.WallClock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How an explanation words its instants: on the reader's clock or, for a reader who named no zone, as RFC 3339. */
record TimeWording(@Nullable WallClock clock) {
    String of(Instant instant) {
        return clock == null ? instant.toString() : clock.readable(instant);
    }

    String of(Timing timing) {
        return clock == null ? timing.description() : clock.describe(timing);
    }

    /** Slots may lie less than a second apart from the instant that was asked about. */
    String ofSlot(Instant slot) {
        return clock == null ? slot.toString() : clock.exact(slot);
    }
}

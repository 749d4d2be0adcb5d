package io.sentin8.cron.timing;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Consecutive slots of one schedule: the first, the last and how many. */
public record SlotSpan(Instant from, Instant to, long count) {
    public static SlotSpan of(Instant slot) {
        return new SlotSpan(slot, slot, 1);
    }

    static SlotSpan extend(@Nullable SlotSpan span, Instant slot) {
        return span == null ? of(slot) : new SlotSpan(span.from, slot, span.count + 1);
    }
}

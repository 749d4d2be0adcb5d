package io.sentin8.cron.timing;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A timing within its bounds, which are both inclusive. */
public record Timetable(
        Timing timing, @Nullable Instant startsAt, @Nullable Instant endsAt) {
    public Optional<Instant> next(Instant after) {
        Instant from = startsAt != null && after.isBefore(startsAt) ? startsAt.minusNanos(1) : after;
        return timing.next(from).filter(slot -> endsAt == null || !slot.isAfter(endsAt));
    }

    /** The first slot of a schedule that is given this timetable now. */
    public Optional<Instant> first(Instant now) {
        return next(now.minus(timing.grace()));
    }

    /** Walks from a slot that has come to the last one at or before the given instant. */
    public PassedSlots passed(Instant first, Instant until) {
        SlotSpan earlier = null;
        Instant latest = first;
        Instant next = next(latest).orElse(null);
        while (next != null && !next.isAfter(until)) {
            earlier = SlotSpan.extend(earlier, latest);
            latest = next;
            next = next(latest).orElse(null);
        }
        return new PassedSlots(earlier, latest, next);
    }
}

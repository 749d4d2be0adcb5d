package io.sentin8.cron.timing;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A timing within its bounds, which are both inclusive. */
public record Timetable(
        Timing timing, @Nullable Instant startsAt, @Nullable Instant endsAt) {
    public Optional<Instant> next(Instant after) {
        Instant from = startsAt != null && after.isBefore(startsAt) ? startsAt.minusNanos(1) : after;
        return timing.next(from).filter(slot -> endsAt == null || !slot.isAfter(endsAt));
    }

    /** A slot, and all that follow it. */
    public Stream<Instant> from(Instant slot) {
        return Stream.iterate(Optional.of(slot), Optional::isPresent, each -> each.flatMap(this::next))
                .map(Optional::orElseThrow);
    }

    public boolean hasSlotAt(Instant instant) {
        return next(instant.minusNanos(1)).filter(instant::equals).isPresent();
    }

    /** The first slot of a schedule that is changed to this timetable now. Only a one-shot may lie in the past. */
    public Optional<Instant> firstAfterChange(Instant now) {
        return timing instanceof OneShot ? first(now) : next(now);
    }

    /** The first slot of a schedule that is created now. */
    public Optional<Instant> first(Instant now) {
        return next(now.minus(timing.grace()));
    }

    /** Walks from a slot that has come to the last one at or before the given instant. */
    public PassedSlots passed(Instant first, Instant until) {
        if (timing instanceof Interval interval) {
            // A year has too many seconds to walk.
            Instant last = interval.slotAt(endsAt != null && endsAt.isBefore(until) ? endsAt : until);
            long before = (last.toEpochMilli() - first.toEpochMilli())
                    / interval.length().toMillis();
            SlotSpan skipped = before == 0 ? null : new SlotSpan(first, last.minus(interval.length()), before);
            return new PassedSlots(skipped, last, next(last).orElse(null));
        }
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

package io.sentin8.cron.timing;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Slots at the multiples of a length, counted from the Unix epoch, so that they never drift. */
public record Interval(Duration length) implements Timing {
    @Override
    public Type type() {
        return Type.INTERVAL;
    }

    @Override
    public Optional<Instant> next(Instant after) {
        return Optional.of(slotAt(after).plus(length)).filter(END_OF_TIME::isAfter);
    }

    /** The last slot at or before the instant. */
    public Instant slotAt(Instant instant) {
        return Instant.ofEpochMilli(instant.toEpochMilli() - Math.floorMod(instant.toEpochMilli(), length.toMillis()));
    }

    /** A new schedule fires the slot that it is made in. */
    @Override
    public Duration grace() {
        return length;
    }

    @Override
    public ZoneId zone() {
        return ZoneOffset.UTC;
    }

    @Override
    public String description() {
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)
                .filter(whole -> length.toMillis() % whole.getDuration().toMillis() == 0)
                .findFirst()
                .orElse(ChronoUnit.MILLIS);
        long count = length.dividedBy(unit.getDuration());
        String units = unit == ChronoUnit.MILLIS ? "milliseconds" : unit.name().toLowerCase(Locale.ROOT);
        return "Every " + (count == 1 ? units.substring(0, units.length() - 1) : count + " " + units);
    }

    @Override
    public Optional<String> note(Instant slot) {
        return Optional.empty();
    }
}

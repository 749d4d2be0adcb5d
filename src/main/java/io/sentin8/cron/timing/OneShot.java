package io.sentin8.cron.timing;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** One slot, at a given instant. */
public record OneShot(Instant runAt) implements Timing {
    @Override
    public Type type() {
        return Type.ONE_SHOT;
    }

    @Override
    public Optional<Instant> next(Instant after) {
        return Optional.of(runAt).filter(after::isBefore);
    }

    /** A caller who says "now" is a little in the past by the time the request arrives. */
    @Override
    public Duration grace() {
        return Duration.ofMinutes(1);
    }

    @Override
    public ZoneId zone() {
        return ZoneOffset.UTC;
    }

    @Override
    public String description() {
        return "Once, at " + runAt;
    }

    @Override
    public Optional<String> note(Instant slot) {
        return Optional.empty();
    }
}

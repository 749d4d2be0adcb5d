package io.sentin8.cron.timing;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** A rule that yields slots. */
public sealed interface Timing permits Cron, OneShot, Interval {
    /** RFC 3339 has four digits for the year. */
    Instant END_OF_TIME = Instant.parse("9999-12-31T23:59:59Z");
    /** The name of each kind, as {@code schedule_type} spells it. */
    enum Type {
        CRON,
        ONE_SHOT,
        INTERVAL
    }

    Type type();

    /** The first slot strictly after the instant. */
    Optional<Instant> next(Instant after);

    /** How far into the past a new schedule's first slot may lie. */
    Duration grace();

    /** The zone in which people read the slots. */
    ZoneId zone();

    String description();

    /** What a clock change did to the slot, if anything. */
    Optional<String> note(Instant slot);
}

package io.sentin8.cron.bench;

import java.time.Duration;

/** The properties that several parts share. The short form changes their defaults. */
final class Sizes {
    static final boolean SHORT = Boolean.getBoolean("short");
    static final int ROUNDS = number("rounds", 3, 1);
    static final int BURST = Integer.getInteger("burst", 20_000);

    /** Between the slots of a repeating load. */
    static final Duration PERIOD = Duration.ofSeconds(5);

    private Sizes() {}

    static int number(String property, int inFull, int inShort) {
        return Integer.getInteger(property, SHORT ? inShort : inFull);
    }
}

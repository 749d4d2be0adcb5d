package io.sentin8.cron.testclock;

import java.time.Instant;
import java.time.InstantSource;

/** Time that moves only when it is told to. */
public final class StandingClock implements InstantSource {
    private volatile Instant now;

    public StandingClock(Instant start) {
        now = start;
    }

    public void set(Instant instant) {
        now = instant;
    }

    @Override
    public Instant instant() {
        return now;
    }
}

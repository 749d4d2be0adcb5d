package io.sentin8.cron.bench;

import static io.sentin8.cron.bench.Sizes.PERIOD;

import java.time.Duration;
import java.time.Instant;
import java.util.function.DoubleSupplier;

/** Finds the highest rate that one contender holds while every schedule fires each period. */
final class Sustained {
    private static final Duration HOLD = Duration.ofSeconds(Sizes.number("hold", 120, 20));
    private static final Duration TRIAL = PERIOD.multipliedBy(Sizes.number("trial", 3, 2));
    private static final int CEILING = Integer.getInteger("ceiling", 50_000);
    private static final double TRIAL_STEP = 1.1;
    private static final double HOLD_STEP = 1.05;

    private final Track track;
    private final Contender contender;
    private final DoubleSupplier relayLag;
    private double longestLag;

    Sustained(Track track, Contender contender) {
        this(track, contender, () -> 0);
    }

    /** The relay's lag is in seconds. */
    Sustained(Track track, Contender contender, DoubleSupplier relayLag) {
        this.track = track;
        this.contender = contender;
        this.relayLag = relayLag;
    }

    void measure(Report report, String row) {
        double rate = highestInTrials();
        while (!holds(rate, HOLD)) {
            rate /= HOLD_STEP;
        }
        report.add("Sustained", row, "Calls a second, held for " + HOLD.toSeconds() + " s", (int) rate);
        if (longestLag > 0) {
            report.add("Sustained", row, "Longest lag at a period's end, s", longestLag);
        }
    }

    /** Starts from the rate at which a burst is recorded. */
    private double highestInTrials() {
        double burst = track.run(contender, Load.burst(Sizes.BURST, 1)).secondsToRecord();
        double rate = Math.min(CEILING, Sizes.BURST / burst);
        if (holds(rate, TRIAL)) {
            while (rate * TRIAL_STEP <= CEILING && holds(rate * TRIAL_STEP, TRIAL)) {
                rate *= TRIAL_STEP;
            }
        } else {
            do {
                rate /= TRIAL_STEP;
            } while (!holds(rate, TRIAL));
        }
        return rate;
    }

    private boolean holds(double rate, Duration length) {
        if (rate < 50) {
            throw new IllegalStateException(contender.name() + " holds no rate");
        }
        Track.waitUntil(Instant.now().plusSeconds(120), () -> relayLag.getAsDouble() == 0);
        Tally tally = track.start(contender, Load.atRate((int) rate, length));
        longestLag = 0;
        int period = 1;
        while (period <= tally.load().slots() && keepsUp(tally, period)) {
            period++;
        }
        contender.rest(tally.load());
        boolean held = period > tally.load().slots();
        System.out.printf(
                "%s at %,.0f a second for %d s: %s%n",
                contender.name(), rate, length.toSeconds(), held ? "held" : "fell behind in period " + period);
        if (held) {
            Track.check(contender, tally);
        }
        return held;
    }

    /**
     * Judges at the period's end. Calls may run one period late, and the relay one more. The last period has no such
     * grace and must be recorded, so that no backlog passes for a held rate.
     */
    private boolean keepsUp(Tally tally, int period) {
        Load load = tally.load();
        Track.sleepUntil(load.endOf(period));
        boolean last = period == load.slots();
        int grace = last ? 0 : 1;
        boolean done = tally.lostInFirst(period - grace) == 0 && (!last || contender.hasRecorded(load));
        double lag = relayLag.getAsDouble();
        longestLag = Math.max(longestLag, lag);
        return done && Math.floor(lag) <= (double) (grace + 1) * PERIOD.toSeconds();
    }
}

package io.sentin8.cron.bench;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Schedules for a contender to fire.
 *
 * @param id names the schedules, as {@code id.index}
 * @param gapMicros between the due times of neighbouring schedules; zero in a burst
 * @param periodMillis between one schedule's slots; zero for one-shots
 * @param slots how many slots of each schedule are counted
 */
record Load(String id, int count, long firstDueMillis, long gapMicros, long periodMillis, int slots, int environments) {
    static final long DAILY = Duration.ofDays(1).toMillis();

    /** The period of a schedule that recurs, but not during the run. Unlike a daily one, it needs no whole minute. */
    static final long RARELY = Duration.ofDays(200).toMillis();

    /** The jobs of a load whose id starts with this do nothing, in a peer. */
    static final String EMPTY = "empty";

    private static final AtomicInteger IDS = new AtomicInteger();

    /** Recurring schedules, all due at one instant. */
    static Load burst(int count, int environments) {
        return new Load("", count, 0, 0, Boolean.getBoolean("cron") ? DAILY : RARELY, 1, environments);
    }

    static Load daily(int count) {
        return new Load("", count, 0, 0, DAILY, 1, 1);
    }

    /** One-shots at an even pace. */
    static Load steady(int perSecond, int seconds) {
        return new Load("", perSecond * seconds, 0, 1_000_000 / perSecond, 0, 1, 1);
    }

    static Load atOnce(int count) {
        return new Load("", count, 0, 0, 0, 1, 1);
    }

    static Load empty(int count) {
        return new Load(EMPTY, count, 0, 0, 0, 1, 1);
    }

    static Load repeating(int count, Duration period, Duration length) {
        return new Load("", count, 0, 0, period.toMillis(), (int) length.dividedBy(period), 1);
    }

    /** As many repeating schedules as fire so often, all at the start of each period. */
    static Load atRate(int perSecond, Duration length) {
        return repeating(perSecond * (int) Sizes.PERIOD.toSeconds(), Sizes.PERIOD, length);
    }

    Load startingAt(Instant due) {
        return new Load(
                (id.startsWith(EMPTY) ? EMPTY : "load") + IDS.incrementAndGet(),
                count,
                due.toEpochMilli(),
                gapMicros,
                periodMillis,
                slots,
                environments);
    }

    String name(int index) {
        return id + "." + index;
    }

    static int indexOf(String name) {
        return Integer.parseInt(name, name.indexOf('.') + 1, name.length(), 10);
    }

    /** Whether its schedules fire again during the run. */
    boolean repeats() {
        return periodMillis > 0 && periodMillis < DAILY;
    }

    /** When so many periods have passed. */
    Instant endOf(int periods) {
        return due(0).plusMillis(periodMillis * periods);
    }

    Instant due(int index) {
        return Instant.ofEpochMilli(firstDueMillis).plus(gapMicros * index, ChronoUnit.MICROS);
    }

    Instant lastDue() {
        return due(count - 1).plusMillis(periodMillis * (slots - 1));
    }

    int calls() {
        return count * slots;
    }
}

package io.sentin8.cron.insight;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.timing.PassedSlots;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The 24 hours of one forecast, and in which of their minutes a timing fires. */
final class Window {
    /** The first and the last are parts of a minute. */
    static final int MINUTES = 24 * 60 + 1;

    /** Some seconds' work. */
    private static final int MOST_STEPS = 10_000_000;

    /** Jitter is taken to spread a slot's fires evenly over so many minutes. */
    private record Rhythm(Timetable timetable, int spread) {}

    private final Instant from;
    private final LoadingCache<Rhythm, double[]> known =
            Caffeine.newBuilder().maximumSize(2_000).executor(Runnable::run).build(this::walk);
    private int steps;

    Window(Instant from) {
        this.from = from;
    }

    Instant from() {
        return from;
    }

    Instant to() {
        return from.plus(Duration.ofDays(1));
    }

    Instant minute(int index) {
        return from.truncatedTo(ChronoUnit.MINUTES).plusSeconds(60L * index);
    }

    /** How often one of the cohort's schedules fires in each minute. */
    double[] firesOfEach(Cohort cohort) {
        return known.get(new Rhythm(
                cohort.timetable(), (int) Math.max(1, (cohort.jitter().toMillis() + 59_999) / 60_000)));
    }

    private double[] walk(Rhythm rhythm) {
        double[] changes = new double[MINUTES + 1];
        Instant to = to();
        Instant slot = rhythm.timetable()
                .next(from.minusSeconds(60L * (rhythm.spread() - 1)))
                .orElse(null);
        while (slot != null && !slot.isAfter(to)) {
            if (++steps > MOST_STEPS) {
                throw Problem.conflict(
                        "This environment has too many distinct, frequent timings to forecast at once; ask for one target");
            }
            int index = (int) (Math.floorDiv(slot.getEpochSecond(), 60) - from.getEpochSecond() / 60);
            Instant end = minute(index + 1).minusNanos(1);
            PassedSlots passed = rhythm.timetable().passed(slot, end.isAfter(to) ? to : end);
            double fires = (double) passed.all().count() / rhythm.spread();
            changes[Math.max(0, index)] += fires;
            changes[Math.min(MINUTES, index + rhythm.spread())] -= fires;
            slot = passed.next();
        }
        for (int minute = 1; minute < MINUTES; minute++) {
            changes[minute] += changes[minute - 1];
        }
        return changes;
    }
}

package io.sentin8.cron.bench;

import java.time.Duration;

/** How far ahead a contender's load must be due, so that it is registered in time. It goes by the last load. */
final class LeadTime {
    private static final double MARGIN = 1.3;

    private double secondsForASchedule = 0.000_6;
    private double secondsForAnEnvironment = 0.006;
    private double secondsToSettle = 2;

    /** Ample, for a load that cannot start over. */
    static Duration onAColdNode(int schedules) {
        return Duration.ofSeconds(8 + schedules / 2_000);
    }

    Duration before(Load load) {
        double seconds =
                load.count() * secondsForASchedule + load.environments() * secondsForAnEnvironment + secondsToSettle;
        return Duration.ofMillis((long) (1e3 * (1 + MARGIN * seconds)));
    }

    void learn(Load load, double registering, double settling) {
        secondsToSettle = settling;
        if (load.environments() == 1) {
            secondsForASchedule = registering / load.count();
        } else {
            // At least half, in case the schedules came cheaper than last time.
            secondsForAnEnvironment =
                    Math.max(registering / 2, registering - load.count() * secondsForASchedule) / load.environments();
        }
    }
}

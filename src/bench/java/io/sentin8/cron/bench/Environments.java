package io.sentin8.cron.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** What many environments cost the product: in a burst that is spread over them, and at rest. */
final class Environments {
    private static final int IN_A_BURST = Integer.getInteger("environments", 10_000);
    private static final int AT_REST = 2 * IN_A_BURST;
    private static final Duration IDLE = Duration.ofSeconds(Sizes.number("idle", 60, 20));

    private final Track track;
    private final Report report;
    private final Field field;

    Environments(Track track, Report report, Field field) {
        this.track = track;
        this.report = report;
        this.field = field;
    }

    void burst() {
        String work = "A burst, over so many environments";
        Product product = field.product();
        product.addTargets(IN_A_BURST);
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            for (int environments : List.of(1, IN_A_BURST / 10, IN_A_BURST)) {
                Track.Lap lap = track.run(product, Load.burst(Sizes.BURST, environments));
                String row = Report.number(environments);
                report.add(work, row, Bursts.RATE, lap.tally().perSecond());
                report.add(work, row, Bursts.RECORDED, lap.secondsToRecord());
                lap.processorTime().reportForEach(Sizes.BURST, report, work, row);
            }
        }
    }

    /** Environments that a burst has left behind count. The others get a schedule for a queue, which needs no target. */
    void idle() {
        Product product = field.product();
        int present = (int)
                product.database()
                        .number(
                                "select count(distinct env) from cron.schedule where env like 'tenant-%' and status = 'active'");
        Load farOff = Load.empty(1).startingAt(Instant.now().plus(Duration.ofDays(1)));
        Parallel.forEach(
                IntStream.range(present, AT_REST),
                tenant -> product.register(farOff, Product.environment(tenant), IntStream.of(0), Map.of()));
        product.database().settle();
        Track.sleepUntil(Instant.now().plus(IDLE.dividedBy(4))); // for the compiler to finish
        report.add(
                "Idle",
                String.format(Locale.ROOT, "The node and its database, with %,d environments", AT_REST),
                "% of a core",
                Track.percentOfACore(product, IDLE));
    }
}

package io.sentin8.cron.bench;

import java.util.List;

/** One-shots at an even pace, so that each fires alone: how late they are, and what a fire costs the product. */
final class Steady {
    static final String WORK = "Steady";
    static final String P99 = "p99 lateness, ms";

    private static final Load FOR_LATENESS = Load.steady(Integer.getInteger("steady", 500), 8);
    private static final int COST_RATE = Integer.getInteger("steady", 300);

    private final Track track;
    private final Report report;

    Steady(Track track, Report report) {
        this.track = track;
        this.report = report;
    }

    void lateness(Field field) {
        List<Contender> contenders = field.withBaselineInFull(
                Peer.Kind.DB_SCHEDULER, Peer.Kind.DB_SCHEDULER_EAGER, Peer.Kind.QUARTZ, Peer.Kind.JOBRUNR);
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            contenders.forEach(contender -> lateness(contender, contender.name()));
        }
    }

    void lateness(Contender contender, String row) {
        Tally tally = track.run(contender, FOR_LATENESS).tally();
        report.add(WORK, row, "Median lateness, ms", tally.lateness(0.5));
        report.add(WORK, row, P99, tally.lateness(0.99));
        tally.reportFaults(report, WORK, row);
    }

    void processorTime(Field field) {
        List<Contender> products = field.withBaseline();
        // Bursts leave the code that runs once for each batch uncompiled, and compiling it would count as the node's
        // time.
        Load warmUp = Load.steady(3 * COST_RATE, 15);
        List<Tally> warming =
                products.stream().map(product -> track.start(product, warmUp)).toList();
        for (int index = 0; index < products.size(); index++) {
            track.finish(products.get(index), warming.get(index));
        }
        String work = "Processor time for a fire, at " + COST_RATE + " a second";
        Load load = Load.steady(COST_RATE, 10);
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            products.forEach(product ->
                    track.run(product, load).processorTime().reportForEach(load.count(), report, work, product.name()));
        }
    }
}

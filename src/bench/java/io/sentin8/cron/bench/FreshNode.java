package io.sentin8.cron.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** A node's very first calls, before its code is compiled. Each measurement has a new node. */
final class FreshNode {
    private static final String WORK = "A fresh node";

    private final Track track;
    private final Report report;

    FreshNode(Track track, Report report) {
        this.track = track;
        this.report = report;
    }

    void run(Product warm) throws IOException {
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            double first = firstBurst();
            double warmRate =
                    track.run(warm, Load.burst(Sizes.BURST, 1)).tally().perSecond();
            report.add(WORK, "Its first burst", Bursts.RATE, first);
            report.add(WORK, "Its first burst", "% of the warm rate", 100 * first / warmRate);
            try (Product fresh = track.product(Distribution.CURRENT, Map.of())) {
                report.add(
                        WORK,
                        "A quiet environment, beside a target that hangs on the first calls",
                        Steady.P99,
                        new Isolation(track, fresh).besideHangingTarget(Duration.ZERO));
            }
        }
    }

    /** It cannot start over as other loads do, since the node would be fresh no more. */
    private double firstBurst() throws IOException {
        try (Product fresh = track.product(Distribution.CURRENT, Map.of())) {
            Tally tally = track.register(fresh, Load.burst(Sizes.BURST, 1), LeadTime.onAColdNode(Sizes.BURST));
            Track.requireAhead(tally.load());
            return track.finish(fresh, tally).tally().perSecond();
        }
    }
}

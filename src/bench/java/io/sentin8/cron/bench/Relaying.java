package io.sentin8.cron.bench;

import io.sentin8.cron.testing.Broker;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.DoubleAccumulator;

/** What the relay costs: a second node of the product, with a broker on the same cores, beside the first. */
final class Relaying {
    private static final String WORK = "With the relay";
    private static final String LAG =
            "select coalesce(extract(epoch from now() - min(since)), 0) from cron.unpublished()";
    private static final int RATE = Integer.getInteger("relayed", 4_800);

    private final Track track;
    private final Report report;

    Relaying(Track track, Report report) {
        this.track = track;
        this.report = report;
    }

    void run(Races races) throws IOException {
        try (Broker broker = new Broker();
                Product relaying = track.product("relaying", broker.settings())) {
            races.warmUp(relaying);
            for (int round = 0; round < 2 * Races.ROUNDS + 1; round++) {
                for (Product product : List.of(track.product, relaying)) {
                    Track.Lap lap = track.run(product, Load.atOnce(Races.BURST_SIZE));
                    Track.waitUntil(Instant.now().plusSeconds(60), () -> lag(relaying) == 0);
                    String row = product == relaying ? "A burst, relayed" : "A burst, not relayed";
                    report.add(WORK, row, Races.RATE, lap.tally().perSecond());
                    report.add(
                            WORK,
                            row,
                            "Seconds until stored or published",
                            Track.secondsSince(lap.tally().start()));
                }
            }
            DoubleAccumulator worst = new DoubleAccumulator(Math::max, 0);
            double rate = RATE;
            while (!races.holds(relaying, (int) rate, () -> worst.accumulate(lag(relaying)))) {
                rate *= 0.9;
                Track.waitUntil(Instant.now().plusSeconds(120), () -> lag(relaying) == 0);
                worst.reset();
            }
            report.add(WORK, "Held for two minutes, relayed", Races.RATE, (int) rate);
            report.add(WORK, "Held for two minutes, relayed", "Longest lag, s", worst.get());
        }
    }

    private double lag(Product product) {
        return Double.parseDouble(track.sql(product, LAG));
    }
}

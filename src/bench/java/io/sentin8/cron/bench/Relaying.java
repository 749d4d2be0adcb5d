package io.sentin8.cron.bench;

import io.sentin8.cron.testing.Broker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What the relay costs: a second node of the product, with a broker on the same cores, beside the first. */
final class Relaying {
    private static final String WORK = "With the relay";
    private static final String LAG =
            "select coalesce(extract(epoch from now() - min(since)), 0) from cron.unpublished()";
    private static final int RATE = Integer.getInteger("relayed", 4_300);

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
            sustain(relaying);
        }
    }

    /** Every schedule fires each five seconds. The lag is the age of the oldest event that the broker lacks. */
    private void sustain(Product relaying) {
        Tally tally = track.start(relaying, Load.repeating(RATE * 5, Duration.ofSeconds(5), Duration.ofMinutes(2)));
        double longest = 0;
        for (Track.sleepUntil(tally.load().due(0));
                Instant.now().isBefore(tally.load().lastDue());
                Track.sleepUntil(Instant.now().plusSeconds(1))) {
            longest = Math.max(longest, lag(relaying));
        }
        Track.waitUntil(
                Instant.now().plusSeconds(120),
                () -> track.sql(relaying, relaying.unrecorded(tally.load())).equals("f")
                        && track.sql(relaying, "select exists (select from cron.schedule_state where due_at <= now())")
                                .equals("f"));
        Track.waitUntil(Instant.now().plusSeconds(120), () -> lag(relaying) == 0);
        String row = "Two minutes, relayed";
        report.add(WORK, row, Races.RATE, RATE);
        report.add(
                WORK,
                row,
                "Seconds until stored or published",
                Track.secondsSince(tally.load().lastDue()));
        report.add(WORK, row, "Longest lag, s", longest);
        report.add(WORK, row, "Slots skipped", tally.lost());
    }

    private double lag(Product product) {
        return Double.parseDouble(track.sql(product, LAG));
    }
}

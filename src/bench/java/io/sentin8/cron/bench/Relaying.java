package io.sentin8.cron.bench;

import io.sentin8.cron.testing.Broker;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** What the relay costs: another node of the product, with a Kafka broker on the same cores. */
final class Relaying {
    private static final String WORK = "With the relay";

    private final Track track;
    private final Report report;
    private final Field field;

    Relaying(Track track, Report report, Field field) {
        this.track = track;
        this.report = report;
        this.field = field;
    }

    void bursts() throws IOException {
        withRelay(relaying -> {
            for (int round = 0; round < 2 * Sizes.ROUNDS + 1; round++) {
                for (Product product : List.of(field.product(), relaying)) {
                    Tally tally = track.run(product, Load.atOnce(Sizes.BURST)).tally();
                    Track.waitUntil(Instant.now().plusSeconds(60), () -> lag(relaying) == 0);
                    String row = product == relaying ? "A burst, relayed" : "A burst, not relayed";
                    report.add(WORK, row, Bursts.RATE, tally.perSecond());
                    report.add(WORK, row, "Seconds until stored or published", Track.secondsSince(tally.start()));
                }
            }
        });
    }

    void sustained() throws IOException {
        withRelay(relaying -> new Sustained(track, relaying, () -> lag(relaying))
                .measure(report, relaying.name() + ", with the Kafka relay"));
    }

    private void withRelay(Consumer<Product> work) throws IOException {
        try (Broker broker = new Broker();
                Product relaying = track.product(Distribution.CURRENT, broker.settings())) {
            work.accept(field.warmed(relaying));
        }
    }

    /** The age in seconds of the oldest event that the broker lacks. */
    private static double lag(Product product) {
        return product.database()
                .number("select coalesce(extract(epoch from now() - min(since)), 0) from cron.unpublished()");
    }
}

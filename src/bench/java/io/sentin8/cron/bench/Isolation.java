package io.sentin8.cron.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;

/** A quiet environment's p99 lateness beside a noisy one. */
final class Isolation {
    private static final String WORK = "Isolation: a quiet environment at 100 a second, beside";
    private static final int HANGING = Sizes.BURST / 4;

    private final Track track;
    private final Product product;

    Isolation(Track track, Product product) {
        this.track = track;
        this.product = product;
    }

    void run(Report report) {
        Duration headStart = Duration.ofMillis(200);
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            report.add(
                    WORK,
                    "A target that hangs on " + Report.number(HANGING) + " calls",
                    Steady.P99,
                    besideHangingTarget(headStart));
            report.add(
                    WORK,
                    "A burst of " + Report.number(Sizes.BURST),
                    Steady.P99,
                    beside(Sizes.BURST, Map.of(), headStart));
        }
    }

    double besideHangingTarget(Duration headStart) {
        product.putTarget("noisy", "hung", Receiver.HANG, HANGING);
        Map<String, Object> hanging = Map.of(
                "target_config",
                Map.of("base_url", track.receiver.url() + Receiver.HANG),
                "timeout_ms",
                4_000,
                "max_retries",
                0);
        return beside(HANGING, hanging, headStart);
    }

    /** The quiet environment's calls last three seconds, and begin so long before the noise. */
    private double beside(int count, Map<String, Object> overrides, Duration headStart) {
        Instant due = Instant.now().plus(LeadTime.onAColdNode(count));
        Load noisy = Load.atOnce(count).startingAt(due);
        Load quiet = Load.steady(100, 3).startingAt(due.minus(headStart));
        Tally noisyCalls = track.receiver.expect(noisy);
        Tally quietCalls = track.receiver.expect(quiet);
        product.register(noisy, "noisy", IntStream.range(0, count), overrides);
        product.register(quiet);
        product.database().settle();
        Track.requireAhead(quiet);
        double lateness = track.finish(product, quietCalls).tally().lateness(0.99);
        track.finish(product, noisyCalls);
        return lateness;
    }
}

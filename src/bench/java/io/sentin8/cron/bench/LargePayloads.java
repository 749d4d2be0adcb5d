package io.sentin8.cron.bench;

import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A burst whose payloads together are as large as the node's heap. */
final class LargePayloads {
    private LargePayloads() {}

    static void run(Track track, Report report, Product product) {
        Load load = Load.atOnce(500).startingAt(Instant.now().plusSeconds(30));
        Tally tally = track.receiver.expect(load);
        byte[] noise = new byte[786_000];
        new Random(1).nextBytes(noise);
        product.register(
                load,
                "large",
                IntStream.range(0, load.count()),
                Map.of("payload", Base64.getEncoder().encodeToString(noise)));
        Track.Lap lap = track.finish(product, tally);
        report.add("Large", "500 payloads of 1 MiB, due at once", "Delivered", tally.arrived());
        report.add("Large", "500 payloads of 1 MiB, due at once", Bursts.RECORDED, lap.secondsToRecord());
    }
}

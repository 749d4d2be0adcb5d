package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.testing.Programs;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** The work that only the product does: hostile neighbours, large payloads and its own start. */
final class Trials {
    private static final String ISOLATION = "Isolation: a quiet environment at 100 a second, beside";

    private final Track track;
    private final Report report;
    private final Product product;

    Trials(Track track, Report report) {
        this.track = track;
        this.report = report;
        this.product = track.product;
    }

    void isolation() {
        Map<String, Object> hanging = Map.of(
                "target_config",
                Map.of("base_url", track.receiver.url() + Receiver.HANG),
                "timeout_ms",
                4_000,
                "max_retries",
                0);
        product.putTarget("noisy", "hung", Receiver.HANG, 5_000);
        for (int round = 0; round < Races.ROUNDS; round++) {
            beside("A target that hangs on 5,000 calls", 5_000, hanging);
            beside("A burst of 20,000", 20_000, Map.of());
        }
    }

    /** The quiet environment's calls span the three seconds in which the noise begins. */
    private void beside(String noise, int count, Map<String, Object> overrides) {
        Instant due = Instant.now().plusSeconds(5 + count / 4_000);
        Load noisy = Load.atOnce(count).startingAt(due);
        Load quiet = Load.steady(100, 3).startingAt(due.minusMillis(200));
        Tally noisyCalls = track.receiver.expect(noisy);
        Tally quietCalls = track.receiver.expect(quiet);
        product.register(noisy, "noisy", IntStream.range(0, count), overrides);
        product.register(quiet);
        track.settle(product);
        Track.sleepUntil(quiet.lastDue());
        report.add(
                ISOLATION,
                noise,
                Races.P99,
                track.finish(product, quietCalls).tally().lateness(0.99));
        track.finish(product, noisyCalls);
    }

    void large() {
        Load load = Load.atOnce(500).startingAt(Instant.now().plusSeconds(30));
        Tally tally = track.receiver.expect(load);
        Random random = new Random(1);
        byte[] noise = new byte[786_000];
        random.nextBytes(noise);
        product.register(
                load,
                "large",
                IntStream.range(0, load.count()),
                Map.of("payload", Base64.getEncoder().encodeToString(noise)));
        Track.Lap lap = track.finish(product, tally);
        report.add("Large", "500 payloads of 1 MiB, due at once", "Delivered", tally.arrived());
        report.add("Large", "500 payloads of 1 MiB, due at once", "Seconds until recorded", lap.secondsToRecord());
    }

    void start() throws IOException {
        Map<String, String> settings = Map.of(
                "CRON_DATA_DIR",
                track.folder.resolve("local").toString(),
                "CRON_HTTP_PORT",
                String.valueOf(Listener.freePort(0)));
        for (int round = 0; round <= Races.ROUNDS; round++) {
            Instant began = Instant.now();
            Process local = Product.launch("local", settings);
            String row = round == 0 ? "First start" : "Later starts";
            report.add("`local`", row, "Seconds until it answers", Track.secondsSince(began));
            report.add("`local`", row, "Node's resident memory, MB", residentMegabytes(Programs.nodeOf(local)));
            local.toHandle().destroy();
            local.onExit().join();
        }
    }

    static double residentMegabytes(ProcessHandle process) throws IOException {
        Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", String.valueOf(process.pid())).start();
        return Long.parseLong(ps.inputReader(UTF_8).readLine().strip()) / 1_024.0;
    }
}

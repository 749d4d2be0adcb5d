package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** How soon {@code local} answers, and in how much memory. The product and the baseline take turns. */
final class LocalStart {
    private LocalStart() {}

    static void run(Track track, Report report) throws IOException {
        Path folder = Files.createTempDirectory("sentin8-cron-benchmark-");
        track.cleanup.add(() -> PathUtils.deleteDirectory(folder));
        List<Distribution> distributions = Stream.concat(
                        Stream.of(Distribution.CURRENT), Distribution.BASELINE.stream())
                .toList();
        for (int round = 0; round <= Sizes.ROUNDS; round++) {
            for (Distribution distribution : distributions) {
                Map<String, String> settings = Map.of(
                        "CRON_DATA_DIR",
                        folder.resolve("local-" + distributions.indexOf(distribution))
                                .toString(),
                        "CRON_HTTP_PORT",
                        String.valueOf(Listener.freePort(0)));
                Instant began = Instant.now();
                Process local = distribution.launch(settings, "local");
                try {
                    String row = distribution.name() + (round == 0 ? ", first start" : ", later starts");
                    report.add("`local`", row, "Seconds until it answers", Track.secondsSince(began));
                    report.add("`local`", row, "Node's resident memory, MB", residentMegabytes(Programs.nodeOf(local)));
                } finally {
                    Distribution.stop(local);
                }
            }
        }
    }

    static double residentMegabytes(ProcessHandle process) throws IOException {
        Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", String.valueOf(process.pid())).start();
        return Long.parseLong(ps.inputReader(UTF_8).readLine().strip()) / 1_024.0;
    }
}

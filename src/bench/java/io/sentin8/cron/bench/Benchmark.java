package io.sentin8.cron.bench;

import io.sentin8.cron.launcher.Cleanup;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named parts of the benchmark, or all of them. The method is in docs/performance.md. */
final class Benchmark {
    private interface Part {
        void run() throws IOException;
    }

    private Benchmark() {}

    public static void main(String[] names) throws IOException {
        java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.SEVERE);
        List<String> failed = new ArrayList<>();
        try (Cleanup cleanup = new Cleanup()) {
            Track track = new Track(cleanup);
            Report report = new Report();
            Races races = new Races(track, report);
            Trials trials = new Trials(track, report);
            Scale scale = new Scale(track, report);
            Map<String, Part> parts = new LinkedHashMap<>();

            parts.put("burst", races::burst);
            parts.put("steady", races::steady);
            parts.put("sustained", races::sustained);

            parts.put("isolation", trials::isolation);
            parts.put("large", trials::large);
            parts.put("queue", () -> new Workforce(track, report).run(races));
            parts.put("relay", () -> new Relaying(track, report).run(races));
            parts.put("fleet", new Fleet(track, report)::run);
            parts.put("start", trials::start);
            parts.put("scale", () -> scale.firing(races));
            parts.put("api", scale::api);
            parts.put("console", scale::console);
            parts.put("overview", scale::overview);
            parts.put("idle", scale::idle);
            parts.put("endurance", scale::endurance);

            if (!parts.keySet().containsAll(List.of(names))) {
                throw new IllegalArgumentException("The parts are " + parts.keySet());
            }
            races.warmUp(track.product);
            for (String name : names.length == 0 ? parts.keySet() : List.of(names)) {
                try {
                    parts.get(name).run();
                } catch (RuntimeException failure) {
                    failed.add(name);
                    System.getLogger("benchmark").log(Level.ERROR, "The part " + name + " failed", failure);
                }
                report.write(List.of(
                        new Plot.Panel(
                                "A burst at one instant: calls a second (more is better)",
                                report.medians(Races.BURST, Races.RATE)),
                        new Plot.Panel("A steady pace: p99 lateness in ms (less is better)", punctual(report))));
            }
        }
        System.out.println(
                "The tables and the plot are in target/benchmark" + (failed.isEmpty() ? "" : ". Failed: " + failed));
        System.exit(failed.isEmpty() ? 0 : 1);
    }

    /** JobRunr is left out: it fires seconds early, by design. */
    private static Map<String, Double> punctual(Report report) {
        Map<String, Double> lateness = report.medians(Races.STEADY, Races.P99);
        lateness.remove(Peer.Kind.JOBRUNR.title);
        return lateness;
    }
}

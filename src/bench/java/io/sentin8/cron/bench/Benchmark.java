package io.sentin8.cron.bench;

import io.sentin8.cron.launcher.Cleanup;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named parts of the benchmark, or all of them. The method is in docs/performance.md. */
final class Benchmark {
    private static final List<String> SHORT_FORM =
            List.of("burst", "processor", "steady", "drain", "fresh", "sustained", "environments", "idle-environments");

    private interface Part {
        void run() throws IOException, SQLException;
    }

    private final Track track;
    private final Field field;
    private final Report report = new Report();
    private Scale scale;

    private Benchmark(Track track) {
        this.track = track;
        field = new Field(track);
    }

    public static void main(String[] names) throws IOException {
        java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.SEVERE);
        Files.createDirectories(Report.FOLDER);
        Files.deleteIfExists(Distribution.LOG);
        List<String> failed;
        try (Cleanup cleanup = new Cleanup()) {
            failed = new Benchmark(new Track(cleanup)).run(List.of(names));
        }
        System.out.println("The tables, the plot and the nodes' log are in target/benchmark"
                + (failed.isEmpty() ? "" : ". Failed: " + failed));
        System.exit(failed.isEmpty() ? 0 : 1);
    }

    private Map<String, Part> parts() {
        Map<String, Part> parts = new LinkedHashMap<>();
        parts.put("burst", () -> new Bursts(track, report).run(field));
        parts.put("processor", () -> new Steady(track, report).processorTime(field));
        parts.put("steady", () -> new Steady(track, report).lateness(field));
        parts.put("drain", () -> new Draining(track, report).run(field));
        parts.put("fresh", () -> new FreshNode(track, report).run(field.product()));
        parts.put(
                "sustained",
                () -> field.withBaselineInFull(Peer.Kind.DB_SCHEDULER)
                        .forEach(contender -> new Sustained(track, contender).measure(report, contender.name())));
        parts.put("sustained-relay", new Relaying(track, report, field)::sustained);
        parts.put("relay", new Relaying(track, report, field)::bursts);
        parts.put("isolation", () -> new Isolation(track, field.product()).run(report));
        parts.put("large", () -> LargePayloads.run(track, report, field.product()));
        parts.put("queue", () -> new WaitingWorkers(track, report, field.product()).run());
        parts.put("fleet", () -> new Fleet(track, report, field.product()).run());
        parts.put("snapshot", () -> {
            new HeldSnapshot(track, report, field.product()).run();
            field.discardProduct();
        });
        parts.put("environments", new Environments(track, report, field)::burst);
        parts.put("idle-environments", () -> {
            new Environments(track, report, field).idle();
            field.discardProduct();
        });
        parts.put("retention", new RetentionPace(track, report)::run);
        parts.put("start", () -> LocalStart.run(track, report));
        parts.put("scale", () -> scale().firing());
        parts.put("api", () -> scale().api());
        parts.put("console", () -> scale().console());
        parts.put("overview", () -> scale().overview());
        parts.put("idle", () -> scale().idle());
        parts.put("endurance", () -> scale().endurance());
        return parts;
    }

    private Scale scale() {
        if (scale == null) {
            scale = new Scale(track, report, field.product());
        }
        return scale;
    }

    /** Answers the parts that failed. */
    private List<String> run(List<String> names) throws IOException {
        Map<String, Part> parts = parts();
        if (!parts.keySet().containsAll(names)) {
            throw new IllegalArgumentException("The parts are " + parts.keySet());
        }
        List<String> all = Sizes.SHORT ? SHORT_FORM : List.copyOf(parts.keySet());
        List<String> failed = new ArrayList<>();
        for (String name : names.isEmpty() ? all : names) {
            Instant began = Instant.now();
            try {
                parts.get(name).run();
            } catch (IOException | SQLException | RuntimeException failure) {
                failed.add(name);
                System.getLogger("benchmark").log(Level.ERROR, "The part " + name + " failed", failure);
            }
            System.out.printf("The part %s took %.0f s%n", name, Track.secondsSince(began));
            report.write(List.of(
                    new Plot.Panel(
                            "A burst at one instant: calls a second (more is better)",
                            report.medians(Bursts.WORK, Bursts.RATE)),
                    new Plot.Panel("A steady pace: p99 lateness in ms (less is better)", punctual())));
        }
        return failed;
    }

    /** JobRunr is left out: it fires seconds early, by design. */
    private Map<String, Double> punctual() {
        Map<String, Double> lateness = report.medians(Steady.WORK, Steady.P99);
        lateness.remove(Peer.Kind.JOBRUNR.title);
        return lateness;
    }
}

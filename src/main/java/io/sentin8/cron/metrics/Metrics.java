package io.sentin8.cron.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.firing.Ticked;
import io.sentin8.cron.health.NodeHealth;
import io.sentin8.cron.identity.BearerSource;
import io.sentin8.cron.job.Attempt;
import io.sentin8.cron.job.Facts;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.SkipReason;
import io.sentin8.cron.json.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The metrics of one node. Counters and histograms are of what this node has committed. */
public final class Metrics {
    static final String PREFIX = "sentin8_cron_";
    private static final String SUCCESS = "success";

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final List<Series> counterSeries = new ArrayList<>();
    private final List<Series> gaugeSeries = new ArrayList<>();
    private final List<Runnable> afterCounting = new CopyOnWriteArrayList<>();
    private final Histogram ticks = histogram(
            "tick_duration_seconds",
            "One batch of the tick, up to its commit",
            .001,
            .0025,
            .005,
            .01,
            .025,
            .05,
            .1,
            .25,
            1,
            5);
    private final Histogram lateness = histogram(
            "lateness_seconds",
            "From a slot's due time to the start of its first attempt",
            .001,
            .005,
            .025,
            .1,
            .25,
            1,
            2.5,
            10,
            60,
            300,
            3_600);
    private final Histogram calls = histogram(
            "call_duration_seconds",
            "One attempt: a callback, or a worker's lease",
            .005,
            .025,
            .1,
            .25,
            1,
            2.5,
            10,
            30,
            60,
            300,
            3_600);
    private final Counter attempts = counter(
            "attempts_total",
            "Attempts that have ended",
            "outcome",
            Stream.concat(Stream.of(SUCCESS), Stream.of(Failure.values()).map(Words::of)));
    private final Counter skipped = counter(
            "skipped_slots_total",
            "Slots that did not run",
            "reason",
            Stream.of(SkipReason.values()).map(Words::of));
    private final Counter failed = counter("failed_jobs_total", "Jobs that became dead letters");

    public Metrics(NodeHealth nodeHealth, Database database, InstantSource clock, boolean relays) {
        Backlog.register(database, clock, relays, registry, gaugeSeries);
        Map<String, Double> start = Map.of("start_timestamp_seconds", System.currentTimeMillis() / 1e3);
        new Gauges(registry, gaugeSeries, () -> start)
                .single("start_timestamp_seconds", "When this node's counters began at zero");
        Gauges gauges = new Gauges(registry, gaugeSeries, () -> figures(nodeHealth.report()));
        gauges.single("up", "Whether this node can do its work; /v1/health has the causes if not");
        gauges.single("warnings", "How many warnings /v1/health has");
        gauges.single("database_up", "Whether the database answers this node");
        gauges.single("last_tick_timestamp_seconds", "When this node's ticker last went round; absent if it is off");
        gauges.single(
                "token_service_up", "Whether the issuer of bearers answered and knew the client; absent without one");
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        ProcessMetrics.builder().register(registry);
    }

    private Histogram histogram(String name, String help, double... bounds) {
        return Histogram.builder()
                .name(PREFIX + name)
                .help(help)
                .classicOnly()
                .classicUpperBounds(bounds)
                .withoutExemplars()
                .register(registry);
    }

    /** Every value is there from the start, so that its first rise shows in a rate. */
    private Counter counter(String name, String help, String label, Stream<String> values) {
        Counter counter = counterBuilder(name, help).labelNames(label).register(registry);
        values.forEach(value -> counterSeries.add(
                new Series(PREFIX + name, help, Map.of(label, value), counter.labelValues(value)::get)));
        return counter;
    }

    private Counter counter(String name, String help) {
        Counter counter = counterBuilder(name, help).register(registry);
        counterSeries.add(new Series(PREFIX + name, help, Map.of(), counter::get));
        return counter;
    }

    private static Counter.Builder counterBuilder(String name, String help) {
        return Counter.builder().name(PREFIX + name).help(help).withoutExemplars();
    }

    private static Map<String, Double> figures(NodeHealth.Report report) {
        Map<String, Double> figures = new HashMap<>(Map.of(
                "up",
                report.isUp() ? 1.0 : 0,
                "warnings",
                (double) report.warnings().size(),
                "database_up",
                report.databaseAnswers() ? 1.0 : 0));
        Optional.ofNullable(report.ticker().lastTickAt())
                .ifPresent(time -> figures.put("last_tick_timestamp_seconds", time.toEpochMilli() / 1e3));
        if (report.tokenService() != BearerSource.Status.NOT_CONFIGURED) {
            figures.put("token_service_up", report.tokenService() == BearerSource.Status.UP ? 1.0 : 0);
        }
        return figures;
    }

    public void note(Ticked tick) {
        ticks.observe((System.nanoTime() - tick.began()) / 1e9);
    }

    public void note(Facts facts) {
        for (Facts.Fact fact : facts.all()) {
            Attempt attempt = fact.attempt();
            if (attempt == null) {
                skipped.labelValues(fact.reason()).inc(fact.count());
            } else {
                attempts.labelValues(requireNonNullElse(fact.reason(), SUCCESS)).inc();
                calls.observe(requireNonNull(attempt.durationMs()) / 1e3);
            }
            if (fact.lateness() != null) {
                lateness.observe(Math.max(0, TimeUnit.MICROSECONDS.convert(fact.lateness())) / 1e6);
            }
            if (fact.status() == JobStatus.FAILED) {
                failed.inc();
            }
        }
        afterCounting.forEach(Runnable::run);
    }

    List<Series> counters() {
        return counterSeries;
    }

    List<Series> gauges() {
        return gaugeSeries;
    }

    /** Runs the work now, and whenever the counters may have risen. */
    void afterCounting(Runnable work) {
        afterCounting.add(work);
        work.run();
    }

    /** In Prometheus's text format. */
    public void write(OutputStream out) throws IOException {
        PrometheusTextFormatWriter.create().write(out, registry.scrape());
    }
}

package io.sentin8.cron.metrics;

import jakarta.enterprise.inject.spi.Unmanaged;
import jakarta.inject.Inject;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;

/**
 * Repeats the node's counters and gauges in the server's MicroProfile Metrics. It is no bean, since a bean that asks
 * for the registry would fail the deployment on a server without one.
 */
final class ServerMetrics {
    @Inject
    MetricRegistry registry;

    static void register(Metrics metrics) {
        MetricRegistry registry = new Unmanaged<>(ServerMetrics.class)
                .newInstance()
                .produce()
                .inject()
                .get()
                .registry;
        for (Series gauge : metrics.gauges()) {
            registry.gauge(metadata(gauge), () -> gauge.value().getAsDouble(), tags(gauge));
        }
        for (Series series : metrics.counters()) {
            Counter counter = registry.counter(metadata(series), tags(series));
            metrics.afterCounting(() -> catchUp(counter, series));
        }
    }

    /** The server's counter cannot read its value from ours; it can only be raised. */
    private static synchronized void catchUp(Counter counter, Series series) {
        counter.inc((long) series.value().getAsDouble() - counter.getCount());
    }

    private static Metadata metadata(Series series) {
        return Metadata.builder()
                .withName(series.name())
                .withDescription(series.help())
                .build();
    }

    private static Tag[] tags(Series series) {
        return series.labels().entrySet().stream()
                .map(label -> new Tag(label.getKey(), label.getValue()))
                .toArray(Tag[]::new);
    }
}

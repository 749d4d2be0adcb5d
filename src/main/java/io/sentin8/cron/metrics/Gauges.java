package io.sentin8.cron.metrics;

import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Registers gauges that are read from a map of figures at each scrape. A figure that is missing is left out.
 *
 * @param all takes each series that is registered
 */
record Gauges(PrometheusRegistry registry, List<Series> all, Supplier<Map<String, Double>> figures) {
    void single(String name, String help) {
        register(List.of(series(name, help, Map.of(), name)));
    }

    /** Each of the label's values names its figure. */
    void byLabel(String name, String help, String label, String... values) {
        register(Stream.of(values)
                .map(value -> series(name, help, Map.of(label, value), value))
                .toList());
    }

    private Series series(String name, String help, Map<String, String> labels, String figure) {
        return new Series(
                Metrics.PREFIX + name, help, labels, () -> figures.get().getOrDefault(figure, Double.NaN));
    }

    private void register(List<Series> gauge) {
        all.addAll(gauge);
        Series first = gauge.get(0);
        GaugeWithCallback.builder()
                .name(first.name())
                .help(first.help())
                .labelNames(first.labels().keySet().toArray(String[]::new))
                .callback(scrape -> gauge.forEach(series -> {
                    double value = series.value().getAsDouble();
                    if (!Double.isNaN(value)) {
                        scrape.call(value, series.labels().values().toArray(String[]::new));
                    }
                }))
                .register(registry);
    }
}

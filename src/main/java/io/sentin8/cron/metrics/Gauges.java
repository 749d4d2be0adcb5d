package io.sentin8.cron.metrics;

import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Registers gauges that are read from a map of figures at each scrape. A figure that is missing is left out. */
record Gauges(PrometheusRegistry registry, Supplier<Map<String, Double>> figures) {
    void single(String name, String help) {
        GaugeWithCallback.builder()
                .name(Metrics.PREFIX + name)
                .help(help)
                .callback(gauge -> figure(name).ifPresent(gauge::call))
                .register(registry);
    }

    /** Each of the label's values names its figure. */
    void byLabel(String name, String help, String label, String... values) {
        GaugeWithCallback.builder()
                .name(Metrics.PREFIX + name)
                .help(help)
                .labelNames(label)
                .callback(gauge -> Stream.of(values)
                        .forEach(value -> figure(value).ifPresent(figure -> gauge.call(figure, value))))
                .register(registry);
    }

    private Optional<Double> figure(String name) {
        return Optional.ofNullable(figures.get().get(name));
    }
}

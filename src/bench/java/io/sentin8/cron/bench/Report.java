package io.sentin8.cron.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers the measurements, and writes them as Markdown tables and a plot. */
final class Report {
    static final Path FOLDER = Path.of("target/benchmark");

    /** By work, then by row, then by column. */
    private final Map<String, Map<String, Map<String, List<Double>>>> tables = new LinkedHashMap<>();

    void add(String work, String row, String column, double value) {
        System.out.printf(
                "%tT %s | %s | %s: %s%n", LocalDateTime.now(ZoneOffset.UTC), work, row, column, number(value));
        tables.computeIfAbsent(work, key -> new LinkedHashMap<>())
                .computeIfAbsent(row, key -> new LinkedHashMap<>())
                .computeIfAbsent(column, key -> new ArrayList<>())
                .add(value);
    }

    /** Each row's median in one column. */
    Map<String, Double> medians(String work, String column) {
        Map<String, Double> medians = new LinkedHashMap<>();
        tables.getOrDefault(work, Map.of()).forEach((row, cells) -> medians.put(row, median(cells.get(column))));
        return medians;
    }

    void write(List<Plot.Panel> panels) throws IOException {
        StringBuilder text = new StringBuilder();
        tables.forEach((work, rows) -> {
            List<String> columns = rows.values().stream()
                    .flatMap(cells -> cells.keySet().stream())
                    .distinct()
                    .toList();
            text.append("| %s | %s |\n|---|%s\n"
                    .formatted(work, String.join(" | ", columns), "--:|".repeat(columns.size())));
            rows.forEach((row, cells) -> text.append(columns.stream()
                    .map(column -> cell(cells.get(column)))
                    .collect(Collectors.joining(" | ", "| " + row + " | ", " |\n"))));
            text.append('\n');
        });
        Files.writeString(FOLDER.resolve("results.md"), text);
        Files.writeString(FOLDER.resolve("performance.svg"), Plot.svg(panels));
    }

    /** The median, with the lowest and highest round. */
    private static String cell(@Nullable List<Double> rounds) {
        if (rounds == null) {
            return "";
        }
        String lowest = number(Collections.min(rounds));
        String highest = number(Collections.max(rounds));
        return number(median(rounds)) + (lowest.equals(highest) ? "" : " (" + lowest + " to " + highest + ")");
    }

    private static double median(List<Double> values) {
        return quantile(values.stream().mapToDouble(Double::doubleValue).toArray(), 0.5);
    }

    static double quantile(double[] values, double quantile) {
        Arrays.sort(values);
        return values.length == 0 ? Double.NaN : values[Math.max(0, (int) Math.ceil(quantile * values.length) - 1)];
    }

    static String number(double value) {
        return String.format(
                Locale.ROOT, Math.abs(value) >= 100 || value == Math.rint(value) ? "%,.0f" : "%.1f", value);
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.insight.Activity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;

/** An environment's activity as columns, with heights in per cent of the tallest. */
final class Chart {
    private Chart() {}

    static Map<String, Object> of(SortedMap<Instant, Activity.Sums> series) {
        Activity.Sums total = series.values().stream().reduce(Activity.Sums.NONE, Activity.Sums::plus);
        long most = series.values().stream()
                .mapToLong(sums -> sums.completed() + sums.failed() + sums.skipped())
                .max()
                .orElse(0);
        List<Map<String, Object>> columns = new ArrayList<>();
        series.forEach((start, sums) -> columns.add(Map.of(
                "start", start,
                "outcomes", outcomes(sums),
                "lateness", lateness(sums),
                "completed", share(sums.completed(), most),
                "failed", share(sums.failed(), most),
                "skipped", share(sums.skipped(), most),
                "mean", share(mean(sums), total.worstMicros()),
                "worst", share(sums.worstMicros() - mean(sums), total.worstMicros()))));
        return Map.of(
                "columns", columns,
                "start", series.firstKey(),
                "most", most,
                "worst", Wording.duration(total.worstMicros() / 1e3),
                "outcomes", outcomes(total),
                "lateness", lateness(total));
    }

    private static String outcomes(Activity.Sums sums) {
        return String.format(
                Locale.ROOT, "%,d completed, %,d failed, %,d skipped", sums.completed(), sums.failed(), sums.skipped());
    }

    private static String lateness(Activity.Sums sums) {
        return sums.timed() == 0
                ? "No slots"
                : "Mean " + Wording.duration(mean(sums) / 1e3) + ", worst "
                        + Wording.duration(sums.worstMicros() / 1e3);
    }

    private static long mean(Activity.Sums sums) {
        return sums.lateMicros() / Math.max(1, sums.timed());
    }

    /** A single failure among thousands still shows. */
    static long share(long part, long whole) {
        return part == 0 ? 0 : Math.max(2, Math.round(100.0 * part / whole));
    }
}

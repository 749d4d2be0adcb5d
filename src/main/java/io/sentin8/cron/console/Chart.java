package io.sentin8.cron.console;

import io.sentin8.cron.insight.Activity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;

/** An environment's activity as columns, with heights in per cent of the tallest. */
public record Chart(List<Column> columns, Instant start, long most, String worst, String outcomes, String lateness) {
    /** One stretch of time: in words, and as the height of each part. */
    public record Column(
            Instant start,
            String outcomes,
            String lateness,
            long completed,
            long failed,
            long skipped,
            long mean,
            long worst) {}

    static Chart of(SortedMap<Instant, Activity.Sums> series) {
        Activity.Sums total = series.values().stream().reduce(Activity.Sums.NONE, Activity.Sums::plus);
        long most = series.values().stream()
                .mapToLong(sums -> sums.completed() + sums.failed() + sums.skipped())
                .max()
                .orElse(0);
        List<Column> columns = new ArrayList<>();
        series.forEach((start, sums) -> columns.add(new Column(
                start,
                outcomes(sums),
                lateness(sums),
                share(sums.completed(), most),
                share(sums.failed(), most),
                share(sums.skipped(), most),
                share(mean(sums), total.worstMicros()),
                share(sums.worstMicros() - mean(sums), total.worstMicros()))));
        return new Chart(
                columns,
                series.firstKey(),
                most,
                Wording.duration(total.worstMicros() / 1e3),
                outcomes(total),
                lateness(total));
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

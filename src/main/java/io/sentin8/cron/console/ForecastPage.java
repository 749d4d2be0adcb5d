package io.sentin8.cron.console;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.insight.Forecast;
import io.sentin8.cron.json.Fields;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

@Named
@RequestScoped
public class ForecastPage implements ConsolePage {
    private static final int MINUTES_PER_COLUMN = 10;

    /** A page of more charts would be read by nobody. */
    private static final int MOST_CHARTS = 12;

    @Inject
    Forecast forecast;

    @Override
    public Map<String, Object> load(PageRequest pageRequest) {
        Map<String, @Nullable Object> answer =
                Shown.of(forecast.of(pageRequest.access(), Fields.ofForm(pageRequest.given(List.of("target")))));
        Instant from = Instant.parse(String.valueOf(answer.get("from")));
        List<?> targets = (List<?>) requireNonNull(answer.get("targets"));
        return Map.of(
                "forecast",
                answer,
                "unshown",
                Math.max(0, targets.size() - MOST_CHARTS)
                        + Long.parseLong(String.valueOf(answer.get("targets_left_out"))),
                "charts",
                targets.stream()
                        .limit(MOST_CHARTS)
                        .map(target -> chart((Map<?, ?>) target, from))
                        .toList());
    }

    /** A column is as high as its busiest minute, since an average would hide the peaks. */
    private static Map<String, Object> chart(Map<?, ?> target, Instant from) {
        long[] perMinute = ((List<?>) requireNonNull(target.get("per_minute")))
                .stream().mapToLong(fires -> Long.parseLong(fires.toString())).toArray();
        long most = LongStream.of(perMinute).max().orElseThrow();
        List<Map<String, Object>> columns = new ArrayList<>();
        for (int first = 0; first < perMinute.length; first += MINUTES_PER_COLUMN) {
            int busiest = IntStream.range(first, Math.min(perMinute.length, first + MINUTES_PER_COLUMN))
                    .reduce((one, other) -> perMinute[other] > perMinute[one] ? other : one)
                    .orElseThrow();
            columns.add(Map.of(
                    "at",
                    from.plusSeconds(60L * busiest),
                    "fires",
                    perMinute[busiest],
                    "height",
                    Chart.share(perMinute[busiest], most)));
        }
        return Map.of("target", target, "most", most, "columns", columns);
    }
}

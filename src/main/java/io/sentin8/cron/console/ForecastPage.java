package io.sentin8.cron.console;

import io.sentin8.cron.db.Top;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.insight.Forecast;
import io.sentin8.cron.json.Fields;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

@Named
@RequestScoped
public class ForecastPage implements ConsolePage<Top<ForecastPage.Load>> {
    private static final int MINUTES_PER_COLUMN = 10;

    /** A page of more charts would be read by nobody. */
    private static final int MOST_CHARTS = 12;

    /** One target's chart. */
    public record Load(Forecast.OfTarget target, long most, List<Column> columns) {}

    /** It is as high as its busiest minute, since an average would hide the peaks. */
    public record Column(Instant at, long fires, long height) {}

    @Inject
    Forecast forecast;

    @Override
    public Top<ForecastPage.Load> load(PageRequest request) {
        Forecast.Day day = forecast.of(request.access(), Fields.ofForm(request.given(filters())));
        List<Load> loads = day.targets().stream()
                .limit(MOST_CHARTS)
                .map(target -> chart(target, day.from()))
                .toList();
        return new Top<>(loads, (long) day.targets().size() - loads.size() + day.targetsLeftOut());
    }

    @Override
    public List<Filter> filters() {
        return Forecast.FILTERS;
    }

    private static Load chart(Forecast.OfTarget target, Instant from) {
        long[] perMinute = target.perMinute();
        long most = LongStream.of(perMinute).max().orElseThrow();
        List<Column> columns = new ArrayList<>();
        for (int first = 0; first < perMinute.length; first += MINUTES_PER_COLUMN) {
            int busiest = IntStream.range(first, Math.min(perMinute.length, first + MINUTES_PER_COLUMN))
                    .reduce((one, other) -> perMinute[other] > perMinute[one] ? other : one)
                    .orElseThrow();
            columns.add(new Column(
                    from.plusSeconds(60L * busiest), perMinute[busiest], Chart.share(perMinute[busiest], most)));
        }
        return new Load(target, most, columns);
    }
}

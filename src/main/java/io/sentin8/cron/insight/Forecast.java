package io.sentin8.cron.insight;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The fires of the next 24 hours, by minute and target, with each target's peaks and the schedules behind them. */
public final class Forecast {

    public static final List<Filter> FILTERS = Filters.declaredBy(Forecast::target);

    private static final int TARGETS_SHOWN = 100;
    private static final int PEAKS = 3;

    /** The targets with the highest peaks come first. */
    public record Day(Instant from, Instant to, long fires, List<OfTarget> targets, int targetsLeftOut) {}

    /** The fires at one target, or in one queue. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record OfTarget(String target, long fires, long[] perMinute, List<Peak> peaks) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Load(String target, long fires, long[] perMinute, List<Cohort> cohorts) {
        long highest() {
            return LongStream.of(perMinute).max().orElseThrow();
        }
    }

    private final Transactions transactions;

    private final InstantSource clock;

    public Forecast(Transactions transactions, InstantSource clock) {
        this.clock = clock;
        this.transactions = transactions;
    }

    public Day of(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        String only = target(new Filters(query));
        query.check();
        Window window = new Window(clock.instant());
        Map<String, List<Cohort>> byTarget =
                transactions.read(tenant, tx -> Cohorts.read(tx, window.from(), window.to())).stream()
                        .filter(cohort -> only == null || cohort.target().equals(only))
                        .collect(Collectors.groupingBy(Cohort::target));
        Comparator<Load> byPeak =
                Comparator.comparingLong(Load::highest).thenComparing(Load::target, Comparator.reverseOrder());
        PriorityQueue<Load> busiest = new PriorityQueue<>(byPeak);
        long total = 0;
        int targets = 0;
        for (Map.Entry<String, List<Cohort>> target : byTarget.entrySet()) {
            Load load = load(target.getKey(), target.getValue(), window);
            if (load.fires() > 0) {
                total += load.fires();
                busiest.add(load);
                if (++targets > TARGETS_SHOWN) {
                    busiest.remove();
                }
            }
        }
        return new Day(
                window.minute(0),
                window.to(),
                total,
                busiest.stream()
                        .sorted(byPeak.reversed())
                        .map(load -> withPeaks(load, window))
                        .toList(),
                targets - busiest.size());
    }

    private static @Nullable String target(Filters filters) {
        return filters.text("target", "Target", ValueKind.TARGET_OR_QUEUE, Formats::folded);
    }

    private static Load load(String target, List<Cohort> cohorts, Window window) {
        long[] perMinute = new long[Window.MINUTES];
        for (Cohort cohort : cohorts) {
            long[] fires = window.fires(cohort);
            Arrays.setAll(perMinute, minute -> perMinute[minute] + fires[minute]);
        }
        return new Load(target, LongStream.of(perMinute).sum(), perMinute, cohorts);
    }

    private static OfTarget withPeaks(Load load, Window window) {
        List<Integer> peaks = IntStream.range(0, Window.MINUTES)
                .boxed()
                .filter(minute -> load.perMinute()[minute] > 0)
                .sorted(Comparator.comparingLong(minute -> -load.perMinute()[minute]))
                .limit(PEAKS)
                .toList();
        Map<Integer, List<Peak.Share>> shares = new LinkedHashMap<>();
        for (Cohort cohort : load.cohorts()) {
            long[] fires = window.fires(cohort);
            peaks.forEach(minute -> shares.computeIfAbsent(minute, first -> new ArrayList<>())
                    .add(new Peak.Share(cohort, fires[minute])));
        }
        return new OfTarget(
                load.target(),
                load.fires(),
                load.perMinute(),
                shares.entrySet().stream()
                        .map(peak -> Peak.of(window.minute(peak.getKey()), peak.getValue()))
                        .toList());
    }
}

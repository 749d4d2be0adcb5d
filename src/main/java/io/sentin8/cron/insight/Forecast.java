package io.sentin8.cron.insight;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The fires of the next 24 hours, by minute and target, with each target's peaks and the schedules behind them. */
public final class Forecast {

    private static final int TARGETS_SHOWN = 100;
    private static final int PEAKS = 3;
    private static final int CAUSES = 5;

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

    public JsonObject of(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        String only = query.text("target", String::strip);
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
        return new JsonObject()
                .put("from", window.minute(0))
                .put("to", window.to())
                .put("fires", total)
                .put(
                        "targets",
                        busiest.stream()
                                .sorted(byPeak.reversed())
                                .map(load -> view(load, window))
                                .toList())
                .put("targets_left_out", targets - busiest.size());
    }

    /** Rounds the running sum, so that fires that are spread thinly still add up. */
    private static Load load(String target, List<Cohort> cohorts, Window window) {
        double[] exact = new double[Window.MINUTES];
        for (Cohort cohort : cohorts) {
            double[] each = window.firesOfEach(cohort);
            Arrays.setAll(exact, minute -> exact[minute] + cohort.schedules() * each[minute]);
        }
        long[] perMinute = new long[Window.MINUTES];
        double sum = 0;
        for (int minute = 0; minute < Window.MINUTES; minute++) {
            perMinute[minute] = Math.round(sum + exact[minute]) - Math.round(sum);
            sum += exact[minute];
        }
        return new Load(target, Math.round(sum), perMinute, cohorts);
    }

    private static JsonObject view(Load load, Window window) {
        List<Integer> peaks = IntStream.range(0, Window.MINUTES)
                .boxed()
                .filter(minute -> load.perMinute()[minute] > 0)
                .sorted(Comparator.comparingLong(minute -> -load.perMinute()[minute]))
                .limit(PEAKS)
                .toList();
        Map<Integer, List<Map.Entry<Cohort, Double>>> causes = new HashMap<>();
        for (Cohort cohort : load.cohorts()) {
            double[] each = window.firesOfEach(cohort);
            peaks.stream()
                    .filter(minute -> each[minute] > 1e-6)
                    .forEach(minute -> causes.computeIfAbsent(minute, first -> new ArrayList<>())
                            .add(Map.entry(cohort, cohort.schedules() * each[minute])));
        }
        return new JsonObject()
                .put("target", load.target())
                .put("fires", load.fires())
                .put("per_minute", load.perMinute())
                .put(
                        "peaks",
                        peaks.stream()
                                .map(minute -> new JsonObject()
                                        .put("at", window.minute(minute))
                                        .put("fires", load.perMinute()[minute])
                                        .put(
                                                "timings",
                                                causes.getOrDefault(minute, List.of()).stream()
                                                        .sorted(Map.Entry.<Cohort, Double>comparingByValue()
                                                                .reversed())
                                                        .limit(CAUSES)
                                                        .map(cause -> cause.getKey()
                                                                .view((long) Math.ceil(cause.getValue() - 1e-6)))
                                                        .toList()))
                                .toList());
    }
}

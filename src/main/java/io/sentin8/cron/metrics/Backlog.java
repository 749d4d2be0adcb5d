package io.sentin8.cron.metrics;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.QueueName;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What waits in the database, over all environments. Every node reports the same, and asks at most every 5 s. */
final class Backlog {
    private static final String READ = """
            select *,
                   (select min(due_at) from cron.due_schedules(?) where not paused) as slot_since,
                   (select min(since) from cron.unpublished() where ?) as event_since
            from cron.totals(),
                 (select min(due_at) filter (where not starts_with(target, ?)) as callback_since,
                         min(due_at) filter (where starts_with(target, ?)) as queue_since
                  from cron.due_jobs(?) where status = 'pending') jobs""";

    private Backlog() {}

    static void register(
            Database database, InstantSource clock, boolean relays, PrometheusRegistry registry, List<Series> all) {
        LoadingCache<Database, Map<String, Double>> latest = Caffeine.newBuilder()
                .expireAfterWrite(Duration.ofSeconds(5))
                .executor(Runnable::run)
                .build(from -> read(from, clock.instant(), relays));
        Gauges gauges = new Gauges(registry, all, () -> latest.get(database));
        gauges.byLabel("open_jobs", "Jobs that have not ended", "status", "queued", "pending", "running");
        gauges.single("dead_letters", "Dead letters that wait for a decision");
        gauges.single("overdue_schedules", "Schedules past their success deadline, paused ones aside");
        gauges.single("targets_down", "Targets whose jobs are held for an outage");
        gauges.byLabel(
                "oldest_waiting_seconds",
                "How long the longest has waited past its due time",
                "kind",
                "slot",
                "callback",
                "queue");
        if (relays) {
            gauges.single("outbox_lag_seconds", "The age of the oldest event that the broker has not taken");
        }
    }

    /** Nothing while the database is away: no figure is better than a stale one. */
    private static Map<String, Double> read(Database database, Instant now, boolean relays) {
        try {
            return database.inTransaction(session -> session.first(
                            READ, row -> figures(row, now), now, relays, QueueName.PREFIX, QueueName.PREFIX, now))
                    .orElseThrow();
        } catch (Problem outage) {
            return Map.of();
        }
    }

    private static Map<String, Double> figures(Row row, Instant now) {
        Map<String, Double> figures = new HashMap<>();
        Stream.of("queued", "pending", "running", "dead_letters", "overdue_schedules", "targets_down")
                .forEach(count -> figures.put(count, (double) row.bigint(count)));
        Stream.of("slot", "callback", "queue")
                .forEach(kind -> figures.put(kind, age(row.instantOrNull(kind + "_since"), now)));
        figures.put("outbox_lag_seconds", age(row.instantOrNull("event_since"), now));
        return figures;
    }

    private static double age(@Nullable Instant since, Instant now) {
        return since == null ? 0 : Math.max(0, now.toEpochMilli() - since.toEpochMilli()) / 1e3;
    }
}

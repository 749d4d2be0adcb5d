package io.sentin8.cron.health;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/** Counts an environment's schedules, jobs and dead letters, and measures how far behind its firing is. */
public final class EnvironmentCounts {
    /** A count past this is kept for a while, because it costs more than a health check should. */
    private static final int LARGE = 10_000;

    /** What is counted. */
    public enum Count {
        ACTIVE_SCHEDULES("cron.schedule where status = 'active'"),
        PAUSED_SCHEDULES("cron.schedule where status = 'paused'"),
        OVERDUE_SCHEDULES("cron.schedule_state where overdue and not paused"),
        TARGETS_DOWN("cron.target where down_since is not null"),
        QUEUED_JOBS("cron.open_job where status = 'queued'"),
        PENDING_JOBS("cron.open_job where status = 'pending'"),
        RUNNING_JOBS("cron.open_job where status = 'running'"),
        DLQ_DEPTH("cron.dead_letter where true");

        private final String sql;

        Count(String rows) {
            sql = "select count(*) from " + rows + " and env = cron.env()";
        }

        long in(Tx tx) {
            return tx.sql().first(sql, row -> row.bigint("count")).orElseThrow();
        }
    }

    /** How an environment stands. */
    public record Summary(Environment environment, Map<Count, Long> counts, long lagMillis) {
        public long of(Count count) {
            return requireNonNull(counts.get(count));
        }

        JsonObject view() {
            JsonObject named = new JsonObject();
            counts.forEach((count, number) -> named.put(Words.of(count), number));
            return new JsonObject()
                    .put(Environment.FIELD, environment)
                    .put("counts", named)
                    .put("lag_ms", lagMillis);
        }
    }

    private record Key(Environment environment, Count count) {}

    /** It hops from one target's first pending job to the next one's in the index. */
    private static final String OLDEST_DUE = """
            with recursive head as (
                (%1$s order by target, due_at limit 1)
                union all
                select following.* from head, lateral (%1$s and target > head.target order by target, due_at limit 1) following)
            select least((select min(due_at) from cron.schedule_state where env = cron.env() and not paused and due_at is not null),
                         (select min(due_at) from head where not starts_with(target, ?))) as due_at""".formatted(
                    "select target, due_at from cron.open_job where env = cron.env() and status = 'pending' and due_at is not null");

    private final Transactions transactions;
    private final LoadingCache<Key, Long> large = Caffeine.newBuilder()
            .refreshAfterWrite(Duration.ofSeconds(5))
            .expireAfterWrite(Duration.ofSeconds(9))
            .build(this::recount);

    public EnvironmentCounts(Transactions transactions) {
        this.transactions = transactions;
    }

    public Summary of(Access access) {
        return transactions.read(access.as(Role.READ), tx -> {
            Map<Count, Long> counts = new EnumMap<>(Count.class);
            Stream.of(Count.values()).forEach(count -> counts.put(count, count(tx, count)));
            return new Summary(tx.environment(), counts, lagMillis(tx));
        });
    }

    private long count(Tx tx, Count count) {
        Key key = new Key(tx.environment(), count);
        Long known = large.getIfPresent(key);
        if (known != null && known > LARGE) {
            return known;
        }
        long counted = count.in(tx);
        if (counted > LARGE) {
            large.put(key, counted);
        }
        return counted;
    }

    /** Runs in the background, so that those who keep asking never wait for it. */
    private Long recount(Key key) {
        return transactions.read(Tenant.engine(key.environment()), key.count()::in);
    }

    /** How long the slot or callback that has been due longest has waited. A queue's jobs wait for workers, not for the tick. */
    private static long lagMillis(Tx tx) {

        Instant now = tx.now();
        Instant oldest = tx.sql()
                .first(OLDEST_DUE, row -> requireNonNullElse(row.instantOrNull("due_at"), now), QueueName.PREFIX)
                .orElseThrow();
        return Math.max(0, now.toEpochMilli() - oldest.toEpochMilli());
    }
}

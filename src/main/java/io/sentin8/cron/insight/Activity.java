package io.sentin8.cron.insight;

import io.sentin8.cron.background.Independently;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.job.Facts;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.timing.Interval;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Outcomes and lateness by the minute, for two days. Each node adds up its own in memory and stores the sums now and
 * then, which keeps a shared row off the fire path. A node that is killed loses its last few seconds.
 */
public final class Activity {
    private static final Duration KEPT = Duration.ofDays(2);

    /** The sums of a stretch of time. */
    public record Sums(long completed, long failed, long skipped, long timed, long lateMicros, long worstMicros) {
        public static final Sums NONE = new Sums(0, 0, 0, 0, 0, 0);

        static Sums of(Facts.Fact fact) {
            long late = fact.lateness() == null ? 0 : Math.max(0, TimeUnit.MICROSECONDS.convert(fact.lateness()));
            boolean completed = fact.status() == JobStatus.COMPLETED;
            boolean skipped = fact.status() == JobStatus.SKIPPED;
            return new Sums(
                    completed ? 1 : 0,
                    completed || skipped ? 0 : 1,
                    skipped ? fact.count() : 0,
                    fact.lateness() == null ? 0 : 1,
                    late,
                    late);
        }

        public Sums plus(Sums other) {
            return new Sums(
                    completed + other.completed,
                    failed + other.failed,
                    skipped + other.skipped,
                    timed + other.timed,
                    lateMicros + other.lateMicros,
                    Math.max(worstMicros, other.worstMicros));
        }
    }

    private record Minute(Environment environment, Instant start) {}

    private static final String ADD = """
            insert into cron.activity as old (minute, completed, failed, skipped, timed, late_micros, worst_micros)
            values (?, ?, ?, ?, ?, ?, ?)
            on conflict (env, minute) do update set
                completed = old.completed + excluded.completed, failed = old.failed + excluded.failed,
                skipped = old.skipped + excluded.skipped, timed = old.timed + excluded.timed,
                late_micros = old.late_micros + excluded.late_micros,
                worst_micros = greatest(old.worst_micros, excluded.worst_micros)""";
    private static final String FORGET = "delete from cron.activity where minute < ?";
    private static final String READ = "select * from cron.activity where minute >= ? and minute <= ?";

    private final Transactions transactions;
    private final Map<Minute, Sums> unstored = new ConcurrentHashMap<>();

    public Activity(Transactions transactions) {
        this.transactions = transactions;
    }

    public void note(Facts facts) {
        unstored.merge(
                new Minute(facts.environment(), facts.at().truncatedTo(ChronoUnit.MINUTES)),
                facts.all().stream().map(Sums::of).reduce(Sums.NONE, Sums::plus),
                Sums::plus);
    }

    /** Goes on for as long as nothing else has the better claim to the database. */
    public void store(BooleanSupplier giveWay) {
        Independently.forEach(List.copyOf(unstored.keySet()), minute -> {
            if (!giveWay.getAsBoolean()) {
                store(minute);
            }
        });
    }

    private void store(Minute minute) {
        Sums sums = unstored.remove(minute);
        if (sums == null) {
            return;
        }
        try {
            transactions.quietly(Tenant.engine(minute.environment()), tx -> {
                tx.sql().defer(FORGET, rows -> {}, minute.start().minus(KEPT));
                return tx.sql()
                        .execute(
                                ADD,
                                minute.start(),
                                sums.completed,
                                sums.failed,
                                sums.skipped,
                                sums.timed,
                                sums.lateMicros,
                                sums.worstMicros);
            });
        } catch (RuntimeException failure) {
            unstored.merge(minute, sums, Sums::plus);
            throw failure;
        }
    }

    /** So many steps, by their starts, of which the last holds the present. */
    public SortedMap<Instant, Sums> recent(Access access, Duration step, int steps) {
        Tenant tenant = access.as(Role.READ);
        List.copyOf(unstored.keySet()).stream()
                .filter(minute -> minute.environment().equals(tenant.environment()))
                .forEach(this::store);
        return transactions.read(tenant, tx -> {
            Interval grid = new Interval(step);
            Instant now = tx.now();
            SortedMap<Instant, Sums> series = new TreeMap<>();
            IntStream.range(0, steps)
                    .forEach(back -> series.put(grid.slotAt(now).minus(step.multipliedBy(back)), Sums.NONE));
            tx.sql()
                    .query(
                            READ,
                            row -> series.merge(grid.slotAt(row.instant("minute")), sums(row), Sums::plus),
                            series.firstKey(),
                            now);
            return series;
        });
    }

    private static Sums sums(Row row) {
        return new Sums(
                row.bigint("completed"),
                row.bigint("failed"),
                row.bigint("skipped"),
                row.bigint("timed"),
                row.bigint("late_micros"),
                row.bigint("worst_micros"));
    }
}

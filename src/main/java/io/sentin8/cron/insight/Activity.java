package io.sentin8.cron.insight;

import io.sentin8.cron.background.Independently;
import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Parts;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    private static final int MINUTES_PER_TRANSACTION = 500;

    private record Entry(Minute minute, Sums sums) {}

    private static final BatchStatement<Entry> ADD = Environment.<Entry>column(entry -> entry.minute.environment())
            .instant("minute", entry -> entry.minute.start())
            .bigint("completed", entry -> entry.sums.completed)
            .bigint("failed", entry -> entry.sums.failed)
            .bigint("skipped", entry -> entry.sums.skipped)
            .bigint("timed", entry -> entry.sums.timed)
            .bigint("late_micros", entry -> entry.sums.lateMicros)
            .bigint("worst_micros", entry -> entry.sums.worstMicros)
            .into("""
            insert into cron.activity as old (:columns) select * from :new
            on conflict (env, minute) do update set
                completed = old.completed + excluded.completed, failed = old.failed + excluded.failed,
                skipped = old.skipped + excluded.skipped, timed = old.timed + excluded.timed,
                late_micros = old.late_micros + excluded.late_micros,
                worst_micros = greatest(old.worst_micros, excluded.worst_micros)""");
    private static final String FORGET = """
            delete from cron.activity where ctid = any(array(
                select old.ctid from unnest(?::text[]) wanted(env),
                lateral (select ctid from cron.activity where env = wanted.env and minute < ? for update skip locked) old))""";
    private static final String READ =
            "select * from cron.activity where env = cron.env() and minute >= ? and minute <= ?";

    private final Transactions transactions;
    private final Map<Minute, Sums> unstored = new ConcurrentHashMap<>();

    public Activity(Transactions transactions) {
        this.transactions = transactions;
    }

    public void note(Facts facts) {
        Instant start = facts.at().truncatedTo(ChronoUnit.MINUTES);
        facts.all()
                .forEach(
                        fact -> unstored.merge(new Minute(fact.job().environment(), start), Sums.of(fact), Sums::plus));
    }

    /** Goes on for as long as nothing else has the better claim to the database. */
    public void store(BooleanSupplier giveWay) {
        Independently.forEach(Parts.byCount(unstored(any -> true), MINUTES_PER_TRANSACTION), minutes -> {
            if (!giveWay.getAsBoolean()) {
                store(minutes);
            }
        });
    }

    /** In the order in which every node locks their rows. */
    private List<Minute> unstored(Predicate<Environment> wanted) {
        return unstored.keySet().stream()
                .filter(minute -> wanted.test(minute.environment()))
                .sorted(Comparator.comparing(
                                (Minute minute) -> minute.environment().id())
                        .thenComparing(Minute::start))
                .toList();
    }

    private void store(List<Minute> minutes) {
        List<Entry> entries = minutes.stream()
                .flatMap(minute -> Stream.ofNullable(unstored.remove(minute)).map(sums -> new Entry(minute, sums)))
                .toList();
        if (entries.isEmpty()) {
            return;
        }
        Set<Environment> environments =
                entries.stream().map(entry -> entry.minute.environment()).collect(Collectors.toSet());
        try {
            transactions.runAcross(environments, scope -> {
                ADD.run(scope.sql(), entries);
                scope.sql()
                        .execute(
                                FORGET,
                                SqlArray.texts(environments.stream()
                                        .map(Environment::id)
                                        .toList()),
                                scope.now().minus(KEPT));
            });
        } catch (RuntimeException failure) {
            entries.forEach(entry -> unstored.merge(entry.minute, entry.sums, Sums::plus));
            throw failure;
        }
    }

    /** So many steps, by their starts, of which the last holds the present. */
    public SortedMap<Instant, Sums> recent(Access access, Duration step, int steps) {
        Tenant tenant = access.as(Role.READ);
        store(unstored(tenant.environment()::equals));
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

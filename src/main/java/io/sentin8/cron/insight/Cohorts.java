package io.sentin8.cron.insight;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.OneShot;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Has the database sum up an environment's schedules by timing and target, in one pass. */
final class Cohorts {
    private static final int MOST = 50_000;

    /**
     * Bounds that do not cut the window are dropped, and one-shots are put at the end of their minute, so that such
     * schedules fall together. A URL is placed among the targets' prefixes by binary search.
     */
    private static final String READ = """
            select schedule_type, cron_expression, timezone, interval_ms, queue, run_at is null and jitter_ms > 0 as jittered,
                   case when run_at is not null then least(date_bin('1 min', %1$s, 'epoch') + interval '59.999999 s', until) end as run_at,
                   case when run_at is null and starts_at > since - jitter then starts_at end as starts_at,
                   case when run_at is null and resume_at > since then resume_at end as resume_at,
                   case when run_at is null and ends_at < until then ends_at end as ends_at,
                   case when run_at is null and ends_at < until then ends_at + jitter end as live_until,
                   case when queue is null then width_bucket(address, ?::text[]) end as place,
                   %%s, count(*), max(jitter_ms) as jitter_ms, min(name) as first_name, max(name) as last_name
            from cron.schedule, (select ?::timestamptz as since, ?::timestamptz as until) wanted,
                 lateral (select jitter_ms * interval '1 ms' as jitter) longest
            where env = cron.env() and (status = 'active' or (status = 'paused' and resume_at <= until))
              and (run_at is null or %1$s > since and %1$s <= until) %%s
            group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
            limit ?""".formatted(Rules.ONE_SHOT_FIRE);

    private static final String ALL = READ.formatted("null::timestamptz as first_slot, null::integer[] as delays", "");

    /** Apart from the others, since lists of delays keep a query from running in parallel. */
    private static final String JITTERED =
            READ.formatted("""
            case when updated_at > since - jitter then
                (select next_slot from cron.schedule_state where env = cron.env() and id = schedule.id order by generation desc limit 1)
            end as first_slot, array_agg((%s)::integer) as delays""".formatted(Rules.DELAY_MS), "and run_at is null and jitter_ms > 0");

    private Cohorts() {}

    static List<Cohort> read(Tx tx, Instant from, Instant to) {
        NavigableMap<String, String> targets = Targets.byAddress(tx);
        List<String> bounds = targets.keySet().stream()
                .flatMap(prefix -> Stream.of(prefix, prefix + (char) 127))
                .sorted()
                .toList();
        // The one query that is meant to read a whole environment.
        Map.of(
                        "enable_seqscan",
                        "on",
                        "enable_sort",
                        "off",
                        "max_parallel_workers_per_gather",
                        "2",
                        "work_mem",
                        "64MB",
                        "plan_cache_mode",
                        "force_custom_plan")
                .forEach(tx.sql()::set);
        Function<String, List<Cohort>> read = query -> tx.sql()
                .query(
                        query,
                        row -> cohort(row, target(row, bounds, targets)),
                        SqlArray.texts(bounds),
                        from,
                        to,
                        MOST + 1);
        List<Cohort> cohorts = withinLimit(read.apply(ALL));
        Predicate<Cohort> jittered =
                cohort -> !cohort.jitter().isZero() && !(cohort.timetable().timing() instanceof OneShot);
        return cohorts.stream().noneMatch(jittered)
                ? cohorts
                : withinLimit(Stream.concat(cohorts.stream().filter(jittered.negate()), read.apply(JITTERED).stream())
                        .toList());
    }

    private static Cohort cohort(Row row, String target) {
        return new Cohort(
                TimingFields.from(row),
                row.instantOrNull("first_slot"),
                row.instantOrNull("resume_at"),
                row.instantOrNull("live_until"),
                row.millis("jitter_ms"),
                IntStream.of(row.integers("delays")).sorted().toArray(),
                target,
                row.bigint("count"),
                row.text("first_name"),
                row.text("last_name"));
    }

    private static String target(Row row, List<String> bounds, NavigableMap<String, String> targets) {
        String queue = row.textOrNull("queue");
        if (queue != null) {
            return new QueueName(queue).target();
        }
        return row.integer("place") == 0 ? "" : targetOf(bounds.get(row.integer("place") - 1), targets);
    }

    private static List<Cohort> withinLimit(List<Cohort> cohorts) {
        if (cohorts.size() > MOST) {
            throw Problem.conflict(
                    "This environment has more than 50,000 pairs of a timing and a target, which is too many to forecast");
        }
        return cohorts;
    }

    /** The target of the addresses from this bound to the next. A bound past a prefix has left that prefix. */
    private static String targetOf(String bound, NavigableMap<String, String> targets) {
        String within = bound.endsWith("/") ? bound : bound.substring(0, bound.length() - 2);
        for (int slash = within.lastIndexOf('/'); slash >= 0; slash = within.lastIndexOf('/', slash - 1)) {
            String name = targets.get(within.substring(0, slash + 1));
            if (name != null) {
                return name;
            }
        }
        return "";
    }
}

package io.sentin8.cron.insight;

import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** Has the database sum up an environment's schedules by timing and target, in one pass. */
final class Cohorts {
    private static final int MOST = 50_000;

    /**
     * Bounds that do not cut the window are dropped, and one-shots are put at the end of their minute, so that such
     * schedules fall together. A URL is placed among the targets' prefixes by binary search.
     */
    private static final String READ = """
            select schedule_type, cron_expression, timezone, interval_ms, (jitter_ms + 59999) / 60000 as spread, queue,
                   case when run_at is not null
                        then least(date_bin('1 min', greatest(run_at, resume_at), 'epoch') + interval '59.999999 s', until) end as run_at,
                   case when run_at is null and greatest(starts_at, resume_at) > since then greatest(starts_at, resume_at) end as starts_at,
                   case when run_at is null and ends_at < until then ends_at end as ends_at,
                   case when queue is null then width_bucket(address, ?::text[]) end as place,
                   count(*), max(jitter_ms) as jitter_ms, min(name) as first_name, max(name) as last_name
            from cron.schedule, (select ?::timestamptz as since, ?::timestamptz as until) wanted
            where env = cron.env() and (status = 'active' or (status = 'paused' and resume_at <= until))
              and (run_at is null or greatest(run_at, resume_at) > since and run_at <= until)
            group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 limit ?""";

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
        List<Cohort> cohorts = tx.sql()
                .query(
                        READ,
                        row -> {
                            String queue = row.textOrNull("queue");
                            return new Cohort(
                                    TimingFields.from(row),
                                    row.millis("jitter_ms"),
                                    queue != null
                                            ? new QueueName(queue).target()
                                            : row.integer("place") == 0
                                                    ? ""
                                                    : targetOf(bounds.get(row.integer("place") - 1), targets),
                                    row.bigint("count"),
                                    row.text("first_name"),
                                    row.text("last_name"));
                        },
                        SqlArray.texts(bounds),
                        from,
                        to,
                        MOST + 1);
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

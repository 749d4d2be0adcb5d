package io.sentin8.cron.insight;

import io.sentin8.cron.db.Sql;
import io.sentin8.cron.db.Top;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is failing in an environment: the open jobs whose last attempt failed, and the dead letters. */
public final class Trouble {
    private static final int SHOWN = 8;

    /** Those that began to fail last. That order holds still while they go on failing. */
    private static final String SCHEDULES = """
            select schedule_id, count(*) over () as total, sum(retrying)::bigint as retrying, sum(letters)::bigint as letters, min(first) as first
            from (select schedule_id, count(*) as retrying, 0 as letters, min(id::text collate "C") as first from cron.open_job
                  where env = cron.env() and reason is not null group by 1
                  union all
                  select schedule_id, 0, count(*), min(id::text collate "C") from cron.dead_letter where env = cron.env() group by 1) failures
            group by 1""";

    private static final String LATEST = """
            select name, status, version, letter.id as letter_id, greatest(letter.job_id, job.id) as job_id,
                   case when job.id is null or letter.job_id > job.id then letter.target else job.target end as target
            from cron.schedule
            left join lateral (select id, job_id, target from cron.dead_letter where env = cron.env() and schedule_id = schedule.id
                               order by schedule_id desc, id desc limit 1) letter on true
            left join lateral (select id, target from cron.open_job where env = cron.env() and schedule_id = schedule.id and reason is not null
                               order by schedule_id desc, id desc limit 1) job on true
            where schedule.env = cron.env() and schedule.id = ? and coalesce(letter.id, job.id) is not null""";

    /** A target that is down is listed even if no job of it is left. */
    private static final String TARGETS = """
            select target, count(*) over () as total, sum(retrying)::bigint as retrying, sum(letters)::bigint as letters, max(down_since) as down_since,
                   (array_agg(reason order by retrying desc, letters desc, reason))[1] as reason
            from (select target, reason, count(*) as retrying, 0 as letters, null::timestamptz as down_since from cron.open_job
                  where env = cron.env() and reason is not null group by 1, 2
                  union all
                  select target, reason, 0, count(*), null from cron.dead_letter where env = cron.env() group by 1, 2
                  union all
                  select name, null, 0, 0, down_since from cron.target where env = cron.env() and down_since is not null) failures
            group by 1""";

    /** The schedules are in the order of their names, and the targets that are down or have the most failures come first. */
    public record Report(Top<FailingSchedule> schedules, Top<FailingTarget> targets) {}

    /** A schedule, with its latest job that failed. */
    public record FailingSchedule(
            String name,
            ScheduleStatus status,
            long version,
            String target,
            long retrying,
            long deadLetters,
            @Nullable UUID latestLetter,
            Job job) {}

    /** A target, with its most common reason. */
    public record FailingTarget(
            String target,
            @Nullable String reason,
            long retrying,
            long deadLetters,
            @Nullable Instant downSince) {}

    private record Tally(UUID scheduleId, long retrying, long letters) {}

    private final Transactions transactions;

    public Trouble(Transactions transactions) {
        this.transactions = transactions;
    }

    public Report of(Access access) {
        return transactions.read(
                access.as(Role.READ),
                tx -> new Report(
                        schedules(tx),
                        Top.read(
                                tx.sql(),
                                new Sql(TARGETS),
                                "max(down_since) is null, sum(retrying + letters) desc, target",
                                SHOWN,
                                row -> new FailingTarget(
                                        row.text("target"),
                                        row.textOrNull("reason"),
                                        row.bigint("retrying"),
                                        row.bigint("letters"),
                                        row.instantOrNull("down_since")))));
    }

    private static Top<FailingSchedule> schedules(Tx tx) {
        Top<Tally> tallies = Top.read(
                tx.sql(),
                new Sql(SCHEDULES),
                "first desc",
                SHOWN,
                row -> new Tally(row.id("schedule_id"), row.bigint("retrying"), row.bigint("letters")));
        return new Top<>(
                tallies.items().stream()
                        .flatMap(tally -> latest(tx, tally).stream())
                        .sorted(Comparator.comparing(FailingSchedule::name))
                        .toList(),
                tallies.leftOut());
    }

    /** Empty if it has recovered since it was counted. */
    private static Optional<FailingSchedule> latest(Tx tx, Tally tally) {
        return tx.sql()
                .first(
                        LATEST,
                        row -> new FailingSchedule(
                                row.text("name"),
                                row.word("status", ScheduleStatus.class),
                                row.bigint("version"),
                                row.text("target"),
                                tally.retrying(),
                                tally.letters(),
                                row.idOrNull("letter_id"),
                                History.existing(tx, row.id("job_id"))),
                        tally.scheduleId());
    }
}

package io.sentin8.cron.job;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.filter.ScheduleSelector;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which jobs a list is about. The times are both inclusive. */
record JobFilter(
        ScheduleSelector schedule,
        @Nullable JobStatus status,
        @Nullable Instant from,
        @Nullable Instant to) {
    /**
     * Jobs that are stored under a later time than the range, but stand for a slot in it: a run of skipped slots that
     * went on past its end, and a slot that was backfilled afterwards.
     */
    private static final String LATER = """
            with wanted as (select ?::timestamptz as since, ?::timestamptz as until, ?::uuid as past)
            select * from (
                (select id, schedule_id from wanted, cron.ended_job
                 where env = cron.env() and skipped_count > 1 and id >= past and skipped_from <= until and since <= until offset 0)
                union all
                (select id, schedule_id from wanted, lateral (
                     select * from cron.ended_job where env = cron.env() and backfill and scheduled_for between since and until offset 0) job
                 where id >= past)
                union all
                (select id, schedule_id from wanted, cron.open_job
                 where env = cron.env() and backfill and scheduled_for between since and until and id >= past offset 0)) later""";

    static JobFilter from(Filters filters) {
        return new JobFilter(
                ScheduleSelector.from(filters),
                filters.choice("status", "Status", List.of(JobStatus.values())),
                filters.from("From"),
                filters.to("To"));
    }

    /** Rows of {@code cron.job}, among which are the newest so many matches before the cursor. */
    Sql newest(Tx tx, @Nullable UUID cursor, int count) {
        UnaryOperator<Sql> ofSchedule = schedule.in(tx);
        Sql within = ofSchedule
                .apply(Sql.inEnvironment("select * from cron.job"))
                .whereWord("status", status)
                .madeBetween(from, to)
                .where("id < ?", cursor)
                .ordered("id desc", count);
        if (to == null) {
            return within;
        }
        UUID past = Ids.lowest(to.plus(1, ChronoUnit.MICROS));
        Sql later = ofSchedule
                .apply(new Sql(LATER, List.of(requireNonNullElse(from, Instant.EPOCH), to, past)))
                .where("id < ?", cursor)
                .inside(
                        "select job.* from (",
                        " order by id desc offset 0) found, lateral (select * from cron.job where env = cron.env() and id = found.id limit 1) job")
                .whereWord("status", status)
                .ordered("found.id desc", count);
        return within.inside("(", ") union all (").followedBy(later, ")");
    }
}

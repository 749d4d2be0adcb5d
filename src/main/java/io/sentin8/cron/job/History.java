package io.sentin8.cron.job;

import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.Timing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads jobs, open and ended alike. */
public final class History {
    public static final List<Filter> FILTERS = Filters.declaredBy(JobFilter::from);

    private static final String WITH_REPLIES = """
            select job.*, case when attempts like '%"reason":"%' then
                (select json_object_agg(attempt, body)::text from cron.failure_reply where env = job.env and job_id = job.id)
            end as replies from\s""";

    private static final String JOBS = WITH_REPLIES + "cron.job";

    private static final String LATEST = """
            select job.* from unnest(?::uuid[]) wanted(id), lateral (
                (select id, schedule_id, status, reason, scheduled_for from cron.ended_job
                 where env = cron.env() and schedule_id = wanted.id order by schedule_id desc, id desc limit 10)
                union all
                (select id, schedule_id, status, reason, scheduled_for from cron.open_job
                 where env = cron.env() and schedule_id = wanted.id and status in ('pending', 'running') order by generation, lane limit 3)) job
            order by job.id""";

    private static final String NEXT_OF_SLOTS = """
            select id from cron.ended_job where env = cron.env() and schedule_id = ? and id >= ? and trigger = 'schedule'
            order by schedule_id, id limit 1""";

    /** Of one first job. */
    private static final String REPLAYS = """
            select replay.* from (select ?::uuid as first, ?::uuid as schedule) wanted, lateral (
                select id, replay_of from cron.ended_job where env = cron.env() and first_job_id = first and trigger = 'replay'
                union all
                select id, replay_of from cron.open_job
                where env = cron.env() and schedule_id = schedule and status in ('pending', 'running') and first_job_id = first and trigger = 'replay'
                union all
                select id, replay_of from cron.open_job
                where env = cron.env() and schedule_id = schedule and status = 'queued' and first_job_id = first and trigger = 'replay'
                offset 0) replay""";

    private static final String FIRST_IN_A_LANE = """
            select id from cron.open_job
            where env = cron.env() and schedule_id = ? and status in ('pending', 'running') and id < ? order by generation, lane limit 1""";

    private static final String LAST_ENDED_SINCE = """
            select id from cron.ended_job
            where env = cron.env() and schedule_id = ? and id < ? and trigger = 'schedule' and status <> 'skipped' and ended_at >= ?
            order by schedule_id desc, id desc limit 1""";

    /** How a job stands, in short. */
    public record Brief(JobStatus status, @Nullable String reason, Instant scheduledFor) {}

    private final Transactions transactions;

    public History(Transactions transactions) {
        this.transactions = transactions;
    }

    public static Job existing(Tx tx, UUID id) {
        return byId(tx, id).orElseThrow(() -> Problem.notFound("job"));
    }

    private static Optional<Job> byId(Tx tx, UUID id) {
        return tx.sql().first(JOBS + " where env = cron.env() and id = ?", Job::from, id);
    }

    /** The job of the slot at this instant, or the run of skipped slots that spans it. */
    public static Optional<Job> covering(Tx tx, UUID scheduleId, Instant at) {
        return byId(tx, Ids.derived(scheduleId, at))
                .or(() -> tx.sql()
                        .first(NEXT_OF_SLOTS, row -> row.id("id"), scheduleId, Ids.lowest(at))
                        .flatMap(id -> byId(tx, id))
                        .filter(job ->
                                job.skipped() != null && !job.skipped().from().isAfter(at)));
    }

    /** The job's last replay, or the job itself. */
    public static Job latestDescendant(Tx tx, Job first) {
        return replays(tx, first, " order by id desc limit 1")
                .flatMap(replay -> byId(tx, replay))
                .orElse(first);
    }

    private static Optional<UUID> replays(Tx tx, Job job, String which, Object... values) {
        Origin origin = job.origin();
        return tx.sql()
                .first(
                        REPLAYS + which,
                        row -> row.id("id"),
                        Stream.concat(Stream.of(origin.firstJobId(), origin.scheduleId()), Stream.of(values))
                                .toArray());
    }

    /** The job that a queued one waits for. */
    public static Optional<Job> aheadOf(Tx tx, Job queued) {
        return firstInALane(tx, queued, Ids.lowest(Timing.END_OF_TIME)).flatMap(id -> byId(tx, id));
    }

    /** The earlier job that was open when a slot was skipped. Open ones go first: were it one of those, the history would be read to its start. */
    public static Optional<Job> inTheWayOf(Tx tx, Job skip, Instant skippedAt) {
        Origin origin = skip.origin();
        return firstInALane(tx, skip, origin.id())
                .or(() -> tx.sql()
                        .first(LAST_ENDED_SINCE, row -> row.id("id"), origin.scheduleId(), origin.id(), skippedAt))
                .flatMap(id -> byId(tx, id));
    }

    private static Optional<UUID> firstInALane(Tx tx, Job sibling, UUID before) {
        return tx.sql()
                .first(FIRST_IN_A_LANE, row -> row.id("id"), sibling.origin().scheduleId(), before);
    }

    public static Optional<Job> byRequestKey(Tx tx, UUID scheduleId, String key) {
        return tx.sql()
                .first(
                        JOBS + " where env = cron.env() and schedule_id = ? and request_key = ?",
                        Job::from,
                        scheduleId,
                        key);
    }

    public static Optional<Job> backfillOf(Tx tx, UUID scheduleId, Instant slot) {
        return tx.sql()
                .first(
                        JOBS + " where env = cron.env() and schedule_id = ? and backfill and scheduled_for = ?",
                        Job::from,
                        scheduleId,
                        slot);
    }

    public Job get(Access access, UUID id) {
        return transactions.read(access.as(Role.READ), tx -> existing(tx, id));
    }

    /** The job that was made from a failed one's dead letter. */
    public Optional<UUID> replayOf(Access access, Job failed) {
        return transactions.read(
                access.as(Role.READ),
                tx -> replays(
                        tx, failed, " where replay_of = ?", failed.origin().id()));
    }

    /** How each schedule's last ten ended jobs and up to three open ones stand, oldest first. */
    public Map<UUID, List<Brief>> latest(Access access, List<UUID> scheduleIds) {
        return transactions.read(
                access.as(Role.READ),
                tx -> tx
                        .sql()
                        .query(LATEST, row -> Map.entry(row.id("schedule_id"), brief(row)), SqlArray.ids(scheduleIds))
                        .stream()
                        .collect(Collectors.groupingBy(
                                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList()))));
    }

    private static Brief brief(Row row) {
        return new Brief(row.word("status", JobStatus.class), row.textOrNull("reason"), row.instant("scheduled_for"));
    }

    public Page<Job> list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("jobs"), query, Formats::id);
        JobFilter filter = JobFilter.from(new Filters(query));
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.newestFirst(
                        tx.sql(),
                        filter.newest(tx, paging.after(), paging.limit() + 1).inside(WITH_REPLIES + "(", ") job"),
                        Job::from));
    }
}

package io.sentin8.cron.job;

import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** Reads jobs, open and ended alike. */
public final class History {
    private static final String JOBS = """
            select job.*, case when attempts like '%"reason":"%' then
                (select json_object_agg(attempt, body)::text from cron.failure_reply where env = job.env and job_id = job.id) end as replies
            from cron.job""";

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

    private static final String LAST_REPLAY = """
            select id from cron.ended_job where env = cron.env() and first_job_id = ? and trigger = 'replay'
            union all
            select id from cron.open_job
            where env = cron.env() and schedule_id = ? and status in ('pending', 'running') and first_job_id = ? and trigger = 'replay'
            union all
            select id from cron.open_job
            where env = cron.env() and schedule_id = ? and status = 'queued' and first_job_id = ? and trigger = 'replay'
            order by id desc limit 1""";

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
        UUID id = first.origin().id();
        return tx.sql()
                .first(
                        LAST_REPLAY,
                        row -> row.id("id"),
                        id,
                        first.origin().scheduleId(),
                        id,
                        first.origin().scheduleId(),
                        id)
                .flatMap(replay -> byId(tx, replay))
                .orElse(first);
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

    public JsonObject get(Access access, UUID id) {
        return transactions.read(access.as(Role.READ), tx -> existing(tx, id).view());
    }

    /** How each schedule's last ten ended jobs and up to three open ones stand, oldest first. */
    public Map<UUID, List<JsonObject>> latest(Access access, List<UUID> scheduleIds) {
        return transactions.read(
                access.as(Role.READ),
                tx -> tx
                        .sql()
                        .query(LATEST, row -> Map.entry(row.id("schedule_id"), brief(row)), SqlArray.ids(scheduleIds))
                        .stream()
                        .collect(Collectors.groupingBy(
                                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList()))));
    }

    private static JsonObject brief(Row row) {
        return new JsonObject()
                .put("status", row.text("status"))
                .put("reason", row.textOrNull("reason"))
                .put("scheduled_for", row.instant("scheduled_for"));
    }

    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("jobs"), query, Formats::id);
        Sql jobs = Sql.inEnvironment(JOBS)
                .where("schedule_id = ?", query.text("schedule_id", Formats::id))
                .whereWord("status", query.text("status", Words.oneOf(List.of(JobStatus.values()))))
                .madeBetween(query.text("from", Formats::instant), query.text("to", Formats::instant));
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.newestFirst(tx.sql(), jobs, row -> Job.from(row).view()));
    }
}

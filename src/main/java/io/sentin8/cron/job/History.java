package io.sentin8.cron.job;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Sql;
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
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Reads jobs, open and ended alike. */
public final class History {
    private static final String JOBS = """
            select job.*, case when attempts like '%"reason":"%' then
                (select json_object_agg(attempt, body)::text from cron.failure_reply where job_id = job.id) end as replies
            from cron.job""";

    private final Transactions transactions;

    public History(Transactions transactions) {
        this.transactions = transactions;
    }

    public static Job existing(Tx tx, UUID id) {
        return tx.sql().first(JOBS + " where id = ?", Job::from, id).orElseThrow(() -> Problem.notFound("job"));
    }

    public static Optional<Job> byRequestKey(Tx tx, UUID scheduleId, String key) {
        return tx.sql().first(JOBS + " where schedule_id = ? and request_key = ?", Job::from, scheduleId, key);
    }

    public JsonObject get(Access access, UUID id) {
        return transactions.read(access.as(Role.READ), tx -> existing(tx, id).view(tx.environment()));
    }

    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("jobs"), query, Formats::id);
        Sql jobs = new Sql(JOBS)
                .where("schedule_id = ?", query.text("schedule_id", Formats::id))
                .whereWord("status", query.text("status", Words.oneOf(List.of(JobStatus.values()))))
                .madeBetween(query.text("from", Formats::instant), query.text("to", Formats::instant));
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.newestFirst(tx.sql(), jobs, row -> Job.from(row).view(tx.environment())));
    }
}

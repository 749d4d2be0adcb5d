package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;

/** Lists the queues that schedules name, with the jobs that are in each. */
public final class Queues {
    /** It hops from one name to the next in the index, however many schedules each has. */
    private static final String ALL = """
            with recursive queue as (
                %1$s > '%2$s'
                union all
                select (%1$s > queue.address) from queue where address is not null),
            leased as materialized (select target, count(*) from cron.open_job where env = cron.env() and status = 'running' group by 1)
            select *, coalesce((select count from leased where target = queue.address), 0) as running from queue, lateral (
                select count(*) as pending, min(due_at) as due_at from cron.open_job
                where env = cron.env() and status = 'pending' and target = queue.address and due_at is not null) jobs""".formatted(
                    "select min(address) as address from cron.schedule where env = cron.env() and status <> 'deleted' and address < 'queue;' and address",
                    QueueName.PREFIX);

    private final Transactions transactions;

    public Queues(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<String> paging = Paging.of(tenant.list("queues"), query, text -> text);
        query.check();
        Sql queues = new Sql(ALL).where("address > ?", requireNonNullElse(paging.after(), ""));
        return transactions.read(
                tenant, tx -> paging.rows(tx.sql(), queues, "address", row -> row.text("address"), Queues::view));
    }

    private static JsonObject view(Row row) {
        return new JsonObject()
                .put(
                        "name",
                        QueueName.ofTarget(row.text("address")).orElseThrow().name())
                .put("pending_jobs", row.bigint("pending"))
                .put("running_jobs", row.bigint("running"))
                .put("next_due_at", row.instantOrNull("due_at"));
    }
}

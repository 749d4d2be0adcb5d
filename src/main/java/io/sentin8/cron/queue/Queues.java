package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;

/** Lists the queues that schedules name, with the jobs that are in each. */
public final class Queues {
    /** It hops from one name to the next in the index, however many schedules each has. */
    private static final String ALL = """
            with recursive queue as (
                select min(address) as address from cron.schedule where status <> 'deleted' and address > '%s'
                union all
                select (select min(address) from cron.schedule where status <> 'deleted' and address > queue.address)
                from queue where address is not null)
            select * from queue, lateral (
                select count(*) filter (where status = 'pending') as pending,
                       count(*) filter (where status = 'running') as running,
                       min(due_at) filter (where status = 'pending') as due_at
                from cron.open_job
                where status in ('pending', 'running') and target = queue.address and due_at is not null) jobs""".formatted(QueueName.PREFIX);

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

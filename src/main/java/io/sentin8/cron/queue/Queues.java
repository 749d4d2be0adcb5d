package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the queues that schedules name, with the jobs that are in each. */
public final class Queues {
    /** It hops from one name to the next in the index, however many schedules each has. */
    private static final String NAMED = """
            with recursive queue as (
                %1$s > '%2$s'
                union all
                select (%1$s > queue.address) from queue where address is not null)
            """.formatted(
                    "select min(address) as address from cron.schedule where env = cron.env() and status <> 'deleted' and address < 'queue;' and address",
                    QueueName.PREFIX);

    private static final String WITH_JOBS = NAMED + """
            , others as materialized (
                select target, count(*) filter (where status = 'running') as running,
                       count(*) filter (where status <> 'running' and held) as held,
                       count(*) filter (where status = 'queued' and not held) as queued
                from cron.open_job where env = cron.env() and (status <> 'pending' or held) group by 1)
            select address, pending, due_at, coalesce(running, 0) as running, coalesce(held, 0) as held, coalesce(queued, 0) as queued
            from queue left join others on target = address, lateral (
                select count(*) as pending, min(due_at) as due_at from cron.open_job
                where env = cron.env() and status = 'pending' and target = queue.address and due_at is not null) jobs""";

    /**
     * A queue, and its unended jobs. Each job is in one of the counts.
     *
     * @param pendingJobs a worker can lease, now or once they are due
     * @param heldJobs wait for their schedule's pause to end
     * @param queuedJobs wait behind an earlier job of their schedule
     */
    public record Queue(
            String name,
            long pendingJobs,
            long heldJobs,
            long queuedJobs,
            long runningJobs,
            @Nullable Instant nextDueAt) {}

    private final Transactions transactions;

    public Queues(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page<Queue> list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<String> paging = Paging.of(tenant.list("queues"), query, text -> text);
        query.check();
        Sql queues = new Sql(WITH_JOBS).where("address > ?", requireNonNullElse(paging.after(), ""));
        return transactions.read(
                tenant, tx -> paging.rows(tx.sql(), queues, "address", row -> row.text("address"), Queues::queue));
    }

    public List<QueueName> names(Access access) {
        return transactions.read(
                access.as(Role.READ),
                tx -> tx.sql().query(NAMED + "select * from queue where address is not null", Queues::name));
    }

    private static QueueName name(Row row) {
        return QueueName.ofTarget(row.text("address")).orElseThrow();
    }

    private static Queue queue(Row row) {
        return new Queue(
                name(row).name(),
                row.bigint("pending"),
                row.bigint("held"),
                row.bigint("queued"),
                row.bigint("running"),
                row.instantOrNull("due_at"));
    }
}

package io.sentin8.cron.catalogue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.util.UUID;

/** Reads schedules. */
public final class Catalogue {

    private final Transactions transactions;

    public Catalogue(Transactions transactions) {
        this.transactions = transactions;
    }

    public Schedule get(Access access, UUID id) {
        return transactions.read(access.as(Role.READ), tx -> Schedule.existing(tx, id));
    }

    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        ScheduleFilter filter = new ScheduleFilter(query).pausedFor(query);
        Order order =
                requireNonNullElse(query.text("sort", Order.PARSER), Order.NAME).under(filter);
        Paging<Order.Place> paging = Paging.of(tenant.list("schedules/" + Words.of(order)), query, order::place);
        query.check();
        return transactions.read(tenant, tx -> order.read(tx, filter, paging));
    }
}

package io.sentin8.cron.catalogue;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Reads schedules. */
public final class Catalogue {

    public static final List<Filter> FILTERS = Stream.concat(
                    ScheduleFilter.FILTERS.stream(), Filters.declaredBy(Order::from).stream())
            .toList();

    private final Transactions transactions;

    public Catalogue(Transactions transactions) {
        this.transactions = transactions;
    }

    public Schedule get(Access access, UUID id) {
        return transactions.read(access.as(Role.READ), tx -> Schedule.existing(tx, id));
    }

    public Page<Schedule> list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Filters filters = new Filters(query);
        ScheduleFilter filter = new ScheduleFilter(filters).pausedFor(filters);
        Order order = Order.from(filters).under(filter);
        Paging<Order.Place> paging = Paging.of(tenant.list("schedules/" + Words.of(order)), query, order::place);
        query.check();
        return transactions.read(tenant, tx -> order.read(tx, filter, paging));
    }
}

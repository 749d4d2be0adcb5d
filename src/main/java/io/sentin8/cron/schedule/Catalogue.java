package io.sentin8.cron.schedule;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.callback.Targets;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.util.List;
import java.util.Locale;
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
        Order order = requireNonNullElse(query.text("sort", Order.PARSER), Order.NAME);
        Paging<Order.Place> paging = Paging.of(tenant.list("schedules/" + Words.of(order)), query, order::place);
        Sql schedules = filtered(order.select(), query);
        String target = query.text("target", Formats::name);
        query.check();
        return transactions.read(
                tenant,
                tx -> order.read(tx.sql(), target == null ? schedules : Targets.usedBy(tx, target, schedules), paging));
    }

    private static Sql filtered(Sql schedules, Fields query) {
        ScheduleStatus status = query.text("status", Words.oneOf(List.of(ScheduleStatus.values())));
        schedules
                .whereWord("status", status)
                .whereWord(TimingFields.TYPE, query.text(TimingFields.TYPE, TimingFields.TYPES));
        if (status != ScheduleStatus.DELETED) {
            schedules.where("status <> 'deleted'", List.of());
        }
        QueueName queue = query.text("queue", QueueName::parse);
        schedules.where("address = ?", queue == null ? null : queue.target());
        String prefix = query.text("name", text -> text.strip().toLowerCase(Locale.ROOT));
        if (prefix != null) {
            schedules.where("name >= ? and name < ? || chr(127)", List.of(prefix, prefix));
        }
        query.texts("label", Catalogue::pair).forEach(pair -> schedules.where(LabelIndex.HAS_LABEL, pair));
        return schedules;
    }

    private static String pair(String label) {
        if (label.indexOf('=') < 1) {
            throw new InvalidValue("must be key=value");
        }
        return label;
    }
}

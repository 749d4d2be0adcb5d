package io.sentin8.cron.schedule;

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
    /** A place in the list. Deleted schedules may share a name. */
    private record Key(String name, UUID id) {
        static Key parse(String text) {
            String[] parts = text.split(" ", 2);
            return new Key(Formats.name(parts[0]), Formats.id(parts[parts.length - 1]));
        }

        @Override
        public String toString() {
            return name + " " + id;
        }
    }

    private final Transactions transactions;

    public Catalogue(Transactions transactions) {
        this.transactions = transactions;
    }

    public Schedule get(Access access, UUID id) {
        return transactions.read(access.as(Role.READ), tx -> Schedule.existing(tx, id));
    }

    /** In the order of their names. */
    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<Key> paging = Paging.of(tenant.list("schedules"), query, Key::parse);
        Sql schedules = filtered(query);
        String target = query.text("target", Formats::name);
        query.check();
        Key after = paging.after();
        if (after != null) {
            schedules.where("name >= ? and (name, id) > (?, ?)", List.of(after.name(), after.name(), after.id()));
        }
        return transactions.read(
                tenant,
                tx -> paging.rows(
                        tx.sql(),
                        target == null ? schedules : Targets.usedBy(tx, target, schedules),
                        "name, id",
                        row -> new Key(row.text("name"), row.id("id")),
                        Schedule::from));
    }

    private static Sql filtered(Fields query) {
        ScheduleStatus status = query.text("status", Words.oneOf(List.of(ScheduleStatus.values())));
        Sql schedules = new Sql(Schedule.SELECT)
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

package io.sentin8.cron.event;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.filter.ScheduleSelector;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who did what, and when. The service's database role can add to the journal and cannot alter it. */
public final class Journal {
    public static final List<Filter> FILTERS = Filters.declaredBy(Wanted::from);

    private record Wanted(
            ScheduleSelector schedule,
            @Nullable String actor,
            @Nullable Instant from,
            @Nullable Instant to) {
        static Wanted from(Filters filters) {
            return new Wanted(
                    ScheduleSelector.from(filters),
                    filters.text("actor", "Who", ValueKind.TEXT, String::strip),
                    filters.from("From"),
                    filters.to("To"));
        }

        Sql entries(Tx tx) {
            return schedule.in(tx)
                    .apply(Sql.inEnvironment(ENTRIES))
                    .where("actor = ?", actor)
                    .madeBetween(from, to);
        }
    }

    private record Line(Instant at, String actor, AuditEntry entry) {}

    private static final BatchStatement<Line> APPEND = new Columns<Line>()
            .id("id", line -> Ids.random(line.at()))
            .instant("at", Line::at)
            .text("actor", Line::actor)
            .text("action", line -> line.entry().action())
            .text("subject", line -> line.entry().subject().toString())
            .id("schedule_id", line -> line.entry().scheduleId())
            .text("before", line -> Json.text(line.entry().before().fields()))
            .bigint("before_payload", line -> line.entry().before().payloadVersion())
            .text("after", line -> Json.text(line.entry().after().fields()))
            .bigint("after_payload", line -> line.entry().after().payloadVersion())
            .inserting("cron.audit");

    private static final String ENTRIES = """
            select *, %s as payload_before, %s as payload_after from cron.audit""".formatted(payload("before_payload"), payload("after_payload"));

    private final Transactions transactions;

    public Journal(Transactions transactions) {
        this.transactions = transactions;
    }

    public static void record(Tx tx, AuditEntry entry) {
        record(tx, List.of(entry));
    }

    public static void record(Tx tx, List<AuditEntry> entries) {
        APPEND.run(
                tx.sql(),
                entries.stream()
                        .map(entry -> new Line(tx.now(), tx.actor(), entry))
                        .toList());
    }

    public Page<JournalEntry> read(Access access, Fields query) {
        Tenant tenant = access.as(Role.ADMIN);
        Paging<UUID> paging = Paging.of(tenant.list("audit"), query, Formats::id);
        Wanted wanted = Wanted.from(new Filters(query));
        query.check();
        return transactions.read(tenant, tx -> paging.newestFirst(tx.sql(), wanted.entries(tx), Journal::entry));
    }

    private static String payload(String version) {
        return "(select payload from cron.payload where env = audit.env and schedule_id = audit.schedule_id and version = "
                + version + " limit 1)";
    }

    private static JournalEntry entry(Row row) {
        return new JournalEntry(
                row.id("id"),
                new Environment(row.text("env")),
                row.instant("at"),
                row.text("actor"),
                row.text("action"),
                row.text("subject"),
                row.idOrNull("schedule_id"),
                Snapshot.whole(row.text("before"), row.textOrNull("payload_before")),
                Snapshot.whole(row.text("after"), row.textOrNull("payload_after")));
    }
}

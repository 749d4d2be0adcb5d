package io.sentin8.cron.lifecycle;

import io.sentin8.cron.background.Independently;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.Progress;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/**
 * Moves stored next fires when a runtime brings new zone rules. The node with the newest rules does it, and does it
 * again for as long as nodes with others may have stored fires.
 */
public final class ZoneUpdate {
    private static final Logger LOG = System.getLogger(ZoneUpdate.class.getName());
    private static final int BATCH = 500;

    private static final String NOTE_VERSION = """
            insert into cron.zone_data (version, seen_at) values (?, now())
            on conflict (version) do update set seen_at = now()""";

    /** Nodes call every five minutes, so one that was seen within six may still be there. */
    private static final String WANTED_SINCE = """
            select now() from cron.zone_data own
            where version = ?
              and not exists (select from cron.zone_data where version > own.version and seen_at > now() - interval '6 min')
              and (applied_at is null or exists (
                  select from cron.zone_data where version <> own.version and seen_at > own.applied_at - interval '6 min'))""";

    private static final String NOTE_APPLIED = "update cron.zone_data set applied_at = ? where version = ?";
    private static final String ZONED =
            "select id, name, updated_at, " + Rules.COLUMNS + ", progress.* from cron.schedule, " + Progress.JOIN
                    + " where env = cron.env() and schedule_type = 'cron' and status <> 'deleted' and name > ? and timezone <> 'UTC' order by name limit "
                    + BATCH;

    private record Stored(UUID id, String name, boolean stale) {}

    private final Database database;
    private final Transactions transactions;
    private final String version;

    public ZoneUpdate(Database database, Transactions transactions, String version) {
        this.database = database;
        this.transactions = transactions;
        this.version = version;
    }

    public void run(BooleanSupplier stop) {
        Optional<Instant> began = database.inTransaction(session -> {
            session.execute(NOTE_VERSION, version);
            return session.first(WANTED_SINCE, row -> row.instant("now"), version);
        });
        if (began.isPresent()) {
            Independently.forEach(
                    Environment.allInUse(database), environment -> sweep(Tenant.engine(environment), stop));
            if (!stop.getAsBoolean()) {
                database.inTransaction(session -> session.execute(NOTE_APPLIED, began.get(), version));
            }
        }
    }

    private void sweep(Tenant tenant, BooleanSupplier stop) {
        Optional<String> reached = Optional.of("");
        while (reached.isPresent() && !stop.getAsBoolean()) {
            String after = reached.get();
            List<Stored> page = transactions.read(tenant, tx -> tx.sql().query(ZONED, ZoneUpdate::stored, after));
            page.stream().filter(Stored::stale).forEach(schedule -> move(tenant, schedule.id()));
            reached = page.stream().skip(BATCH - 1).findFirst().map(Stored::name);
        }
    }

    private static Stored stored(Row row) {
        Progress progress = Progress.from(row);
        Instant updatedAt = row.instant("updated_at");
        return new Stored(
                row.id("id"),
                row.text("name"),
                !progress.equals(progress.underPresentZoneRules(Rules.from(row).timetable(), updatedAt)));
    }

    private void move(Tenant tenant, UUID id) {
        transactions.run(tenant, tx -> {
            LockedSchedules schedules = LockedSchedules.lock(tx, id);
            schedules.get(id).followZoneRules(Schedule.existing(tx, id).updatedAt());
            schedules.save();
        });
        LOG.log(
                Level.INFO,
                "env=" + tenant.environment() + " schedule_id=" + id + " has another next fire under the zone data "
                        + version);
    }
}

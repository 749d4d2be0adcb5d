package io.sentin8.cron.fleet;

import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.db.Parts;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.lifecycle.Revision;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Pauses or resumes all the schedules that match a filter. It is safe to repeat, since it leaves alone what is done. */
public final class BulkPause {
    private static final int MOST = 10_000;
    private static final int NAMES_SHOWN = 100;

    /** Few, since their slots wait while the transaction lasts. */
    private static final int PER_TRANSACTION = 20;

    private record Match(UUID id, String name, long version) {}

    private final Transactions transactions;

    public BulkPause(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Those that are paused already keep their own reason. */
    public JsonObject pause(Access access, Fields fields) {
        return change(access.as(Role.ADMIN), fields, new ScheduleFilter(fields), Pause.of(fields));
    }

    public JsonObject resume(Access access, Fields fields) {
        return change(access.as(Role.ADMIN), fields, new ScheduleFilter(fields).pausedFor(fields), null);
    }

    private JsonObject change(Tenant tenant, Fields fields, ScheduleFilter filter, @Nullable Pause pause) {
        boolean dryRun = fields.flag("dry_run");
        fields.rejectEmpty(ScheduleFilter.FIELDS);
        fields.rejectEmpty(pause == null ? List.of("pause_reason") : List.of());
        ScheduleStatus from = pause == null ? ScheduleStatus.PAUSED : ScheduleStatus.ACTIVE;
        fields.requireFilterOrAll(filter.narrows(from));
        fields.check();
        ScheduleFilter wanted = filter.only(from);
        List<Match> matches = transactions.read(tenant, tx -> {
            if (pause != null) {
                pause.rejectIfOver(fields, tx.now());
            }
            filter.rejectUnknownTarget(tx, fields);
            fields.refuseIfInvalid();
            return tx.sql()
                    .query(
                            wanted.candidates(tx).matches().inside("select id, name, version from (", ") matches"),
                            "name",
                            MOST + 1,
                            BulkPause::match);
        });
        if (matches.size() > MOST) {
            throw Problem.of(400, "More than 10,000 schedules match; narrow the filter, by name for example");
        }
        List<String> changed = dryRun
                ? matches.stream().map(Match::name).toList()
                : Parts.byCount(matches, PER_TRANSACTION).stream()
                        .flatMap(part -> transactions.write(tenant, tx -> change(tx, part, wanted, pause)).stream())
                        .toList();
        return new JsonObject()
                .put("dry_run", dryRun)
                .put("count", changed.size())
                .put("names", changed.stream().limit(NAMES_SHOWN).toList());
    }

    private static Match match(Row row) {
        return new Match(row.id("id"), row.text("name"), row.bigint("version"));
    }

    private static List<String> change(Tx tx, List<Match> matches, ScheduleFilter wanted, @Nullable Pause pause) {
        LockedSchedules schedules =
                LockedSchedules.lockEach(tx, matches.stream().map(Match::id).toList());
        List<String> changed = new ArrayList<>();
        for (Match match : matches) {
            Revision revision = new Revision(tx, schedules, match.id());
            boolean untouched = revision.before().version() == match.version()
                    && revision.before().status() != ScheduleStatus.FINISHED;
            if (untouched
                    || !tx.sql()
                            .query(wanted.matches(tx).where("id = ?", match.id()), "id", 1, BulkPause::match)
                            .isEmpty()) {
                changed.add(revision.setPause(pause).definition().name());
            }
        }
        return changed;
    }
}

package io.sentin8.cron.fleet;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.db.Parts;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.lifecycle.Revision;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Plan;
import io.sentin8.cron.tenant.PlanToken;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Pauses or resumes all the schedules that match a filter. It is safe to repeat, since it leaves alone what is done. */
public final class BulkPause {
    private static final int MOST = 10_000;
    private static final int NAMES_SHOWN = 100;

    /** Few, since their slots wait while the transaction lasts. */
    private static final int PER_TRANSACTION = 20;

    private static final int REASONS_SHOWN = 20;

    /**
     * What was changed, or would be.
     *
     * @param names the first hundred
     * @param pauseReasons of the pauses that a resume lifts, the most common twenty first
     * @param passedOver how many matched, but were changed by someone else before their turn came
     */
    public record Result(
            boolean dryRun,
            int count,
            List<String> names,
            List<Reason> pauseReasons,
            int passedOver,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            PlanToken planToken) {}

    /** How many schedules are paused for one reason. */
    public record Reason(@Nullable String reason, long count) {}

    private record Match(UUID id, String name, long version, boolean paused, Optional<String> reason) {}

    private final Transactions transactions;

    public BulkPause(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Those that are paused already keep their own reason. */
    public Result pause(Access access, Fields fields) {
        return change(access.as(Role.ADMIN), fields, Pause.of(fields));
    }

    public Result resume(Access access, Fields fields) {
        return change(access.as(Role.ADMIN), fields, null);
    }

    private Result change(Tenant tenant, Fields fields, @Nullable Pause pause) {
        Filters filters = new Filters(fields);
        ScheduleFilter filter =
                pause == null ? new ScheduleFilter(filters).pausedFor(filters) : new ScheduleFilter(filters);
        filters.rejectEmpty();
        Plan plan = Plan.from(fields);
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
                            wanted.candidates(tx)
                                    .matches()
                                    .inside("select id, name, version, status, pause_reason from (", ") matches"),
                            "name",
                            MOST + 1,
                            BulkPause::match);
        });
        if (matches.size() > MOST) {
            throw Problem.of(400, "More than 10,000 schedules match; narrow the filter, by name for example");
        }
        PlanToken token = PlanToken.of(
                tenant.environment(),
                pause == null ? "resume" : "pause",
                matches.stream()
                        .map(match -> match.id() + " " + match.version())
                        .toList());
        Result foreseen = result(matches, 0, token);
        plan.require(token, () -> foreseen);
        if (plan.dryRun()) {
            return foreseen;
        }
        // What was confirmed is one version of each. Otherwise any version will do that still matches.
        ScheduleFilter recheck = plan.confirmed() == null ? wanted : null;
        List<Match> changed = Parts.byCount(matches, PER_TRANSACTION).stream()
                .flatMap(part -> transactions.write(tenant, tx -> change(tx, part, recheck, pause)).stream())
                .toList();
        return result(changed, matches.size() - changed.size(), null);
    }

    /** Only a dry run has a token. */
    private static Result result(List<Match> changed, int passedOver, @Nullable PlanToken token) {
        List<Reason> reasons = changed.stream()
                .filter(Match::paused)
                .collect(Collectors.groupingBy(Match::reason, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(same -> new Reason(same.getKey().orElse(null), same.getValue()))
                .sorted(Comparator.comparingLong(Reason::count).reversed())
                .limit(REASONS_SHOWN)
                .toList();
        return new Result(
                token != null,
                changed.size(),
                changed.stream().limit(NAMES_SHOWN).map(Match::name).toList(),
                reasons,
                passedOver,
                token);
    }

    private static Match match(Row row) {
        return new Match(
                row.id("id"),
                row.text("name"),
                row.bigint("version"),
                row.word("status", ScheduleStatus.class) == ScheduleStatus.PAUSED,
                Optional.ofNullable(row.textOrNull("pause_reason")));
    }

    private static List<Match> change(
            Tx tx, List<Match> matches, @Nullable ScheduleFilter recheck, @Nullable Pause pause) {
        LockedSchedules schedules =
                LockedSchedules.lockEach(tx, matches.stream().map(Match::id).toList());
        List<Match> changed = new ArrayList<>();
        for (Match match : matches) {
            Revision revision = new Revision(tx, schedules, match.id());
            boolean untouched = revision.before().version() == match.version()
                    && revision.before().status() != ScheduleStatus.FINISHED;
            if (untouched
                    || (recheck != null
                            && !tx.sql()
                                    .query(recheck.matches(tx).where("id = ?", match.id()), "id", 1, BulkPause::match)
                                    .isEmpty())) {
                revision.setPause(pause);
                changed.add(match);
            }
        }
        return changed;
    }
}

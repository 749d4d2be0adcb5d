package io.sentin8.cron.fleet;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.lifecycle.Draft;
import io.sentin8.cron.lifecycle.Registration;
import io.sentin8.cron.lifecycle.Revision;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Plan;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the schedules under a name prefix match a list, in one transaction. What matches already is not touched. */
public final class Apply {
    private static final int PRUNED_WITHOUT_FORCE = 10;

    private static final String UNDER_PREFIX = """
            select id, name, octet_length(payload) as bytes from cron.schedule
            where env = cron.env() and status <> 'deleted' and name >= ? and name < ? || chr(127) order by name limit ?""";

    /** Enough to see that more would be pruned than one transaction may lock. */
    private static final int MOST_READ = 2 * Registration.MAX_BATCH + 1;

    private record Stored(UUID id, String name, int payloadBytes) {}

    private record Request(Fields fields, String prefix, List<Draft> drafts, boolean prune, boolean force, Plan plan) {}

    private final Transactions transactions;

    public Apply(Transactions transactions) {
        this.transactions = transactions;
    }

    public Difference apply(Access access, Fields body) {
        Tenant tenant = access.as(Role.WRITE);
        String prefix = body.required("prefix", Apply::prefix);
        List<Draft> drafts =
                Draft.fromEach(body.requiredObjects("schedules", Registration.MAX_BATCH), tenant.environment()).stream()
                        .map(Apply::declared)
                        .toList();
        Set<String> names = new HashSet<>();
        for (Draft draft : drafts) {
            if (prefix != null && !draft.name().startsWith(prefix)) {
                draft.fields().reject("name", "must start with the prefix " + prefix);
            } else if (!names.add(draft.name())) {
                draft.fields().reject("name", draft.name() + " is in the list twice");
            }
        }
        boolean prune = body.flag("prune");
        boolean force = body.flag("force");
        Plan plan = Plan.from(body);
        body.check();
        Request request = new Request(body, requireNonNull(prefix), drafts, prune, force, plan);
        return transactions.writeUnless(plan.dryRun(), tenant, tx -> apply(tx, request));
    }

    private static String prefix(String text) {
        if (!text.endsWith(".")) {
            throw new InvalidValue(
                    "must end in a dot, as billing. does, so that it cannot take in another owner's names");
        }
        return Formats.name(text);
    }

    private static Draft declared(Draft draft) {
        Pause pause = draft.pause();
        if (pause != null && pause.resumeAt() != null) {
            draft.fields()
                    .reject("resume_at", "does not go with apply, which would pause the schedule again; use starts_at");
        }
        return pause == null ? draft : draft.withPause(new Pause(pause.reason(), null, true));
    }

    private static Difference apply(Tx tx, Request request) {
        ScheduleLocks.awaitTurnToApply(tx);
        Map<String, Stored> stored = stored(tx, request);
        Map<String, Schedule> alike = Registration.repeats(
                tx,
                request.drafts(),
                stored.values().stream().collect(Collectors.toMap(Stored::name, Stored::payloadBytes)));
        List<Stored> pruned = pruned(request, stored);
        DifferenceBuilder difference = new DifferenceBuilder(tx.environment());
        List<Draft> fresh = new ArrayList<>();
        Map<Stored, Draft> changed = new LinkedHashMap<>();
        for (Draft draft : request.drafts()) {
            Schedule old = alike.get(draft.name());
            if (!stored.containsKey(draft.name())) {
                fresh.add(draft);
            } else if (old != null && Objects.equals(old.pause(), pauseAfter(old, draft))) {
                difference.add(old, old);
            } else {
                changed.put(stored.get(draft.name()), draft);
            }
        }
        if (!request.plan().dryRun()) {
            ScheduleLocks.awaitEach(
                    tx,
                    Stream.concat(changed.keySet().stream(), pruned.stream())
                            .map(Stored::id)
                            .toList());
        }
        Registration.register(tx, request.fields(), fresh)
                .forEach(saved -> difference.add(saved.created() ? null : saved.value(), saved.value()));
        changed.forEach((old, draft) -> revise(
                tx,
                request,
                old,
                revision -> difference.add(
                        revision.before(), revision.apply(draft.withPause(pauseAfter(revision.before(), draft))))));
        pruned.forEach(
                old -> revise(tx, request, old, revision -> difference.add(revision.before(), revision.delete())));
        // Only now is it known what was there under the locks. A refusal takes it all back.
        request.plan().require(difference.token(), () -> difference.build(true));
        return difference.build(request.plan().dryRun());
    }

    /** Without pruning, what else lies under the prefix does not matter, however much it is. */
    private static Map<String, Stored> stored(Tx tx, Request request) {
        Function<Row, Stored> read = row -> new Stored(row.id("id"), row.text("name"), row.integer("bytes"));
        List<Stored> found = request.prune()
                ? tx.sql().query(UNDER_PREFIX, read, request.prefix(), request.prefix(), MOST_READ)
                : tx.sql()
                        .query(
                                Registration.PAYLOAD_SIZES,
                                read,
                                SqlArray.texts(request.drafts().stream()
                                        .map(Draft::name)
                                        .toList()));
        return found.stream().collect(Collectors.toMap(Stored::name, each -> each, (one, twin) -> one, TreeMap::new));
    }

    private static List<Stored> pruned(Request request, Map<String, Stored> stored) {
        Set<String> kept = request.drafts().stream().map(Draft::name).collect(Collectors.toSet());
        List<Stored> pruned = stored.values().stream()
                .filter(old -> !kept.contains(old.name()))
                .toList();
        if (pruned.size() > Registration.MAX_BATCH) {
            throw Problem.conflict(
                    "prune", "would delete more than 1,000 schedules; do it in parts, under longer prefixes");
        }
        if (!request.force()
                && !pruned.isEmpty()
                && (pruned.size() > PRUNED_WITHOUT_FORCE || pruned.size() == stored.size())) {
            throw Problem.conflict(
                    "prune",
                    "would delete %d of the %d schedules under %s (%s); set force if that is meant"
                            .formatted(
                                    pruned.size(),
                                    stored.size(),
                                    request.prefix(),
                                    Formats.shortened(
                                            pruned.stream().map(Stored::name).collect(Collectors.joining(", ")), 300)));
        }
        return pruned;
    }

    /** An operator's pause stays as it is. A schedule that is finished, and stays so, has nothing to pause. */
    private static @Nullable Pause pauseAfter(Schedule old, Draft draft) {
        boolean over = old.status() == ScheduleStatus.FINISHED
                && old.rules().timetable().equals(draft.definition().rules().timetable());
        return over || (old.pause() != null && !old.pause().declared()) ? old.pause() : draft.pause();
    }

    /** A dry run lets each schedule go at once, so that it keeps no fire waiting. */
    private static void revise(Tx tx, Request request, Stored old, Consumer<Revision> change) {
        tx.sql().tryOutIf(request.plan().dryRun(), () -> {
            Revision revision = lock(tx, old);
            change.accept(revision);
            return revision;
        });
    }

    private static Revision lock(Tx tx, Stored old) {
        Revision revision = Revision.lock(tx, old.id());
        if (revision.before().status() == ScheduleStatus.DELETED
                || !revision.before().definition().name().equals(old.name())) {
            throw Problem.conflict(
                    "Someone deleted or renamed " + old.name() + " just now, so nothing was applied; apply again");
        }
        return revision;
    }
}

package io.sentin8.cron.schedule;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.RowAddress;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.job.JobTransitions;
import io.sentin8.cron.job.Lanes;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.payload.Payloads;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.Route;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Schedules whose locks this transaction holds, in any of its environments. Requests and the engine alike work on them
 * in memory, and then {@link #save()} stores the jobs, the progress and the events in a few statements, however many
 * there are.
 */
public final class LockedSchedules {
    private record Wanted(RowKey key, long fromGeneration) {
        static Wanted of(RowKey key, @Nullable FiringRules cached) {
            return new Wanted(key, cached == null ? 0 : cached.generationSeen().get());
        }
    }

    private static final BatchQuery<Wanted> READ_STATE = RowKey.columns(Wanted::key)
            .bigint("generation", Wanted::fromGeneration)
            .lookingUp("""
            select address, generation, idle, stamp, paused, due_at, next_slot, last_slot, last_run_at, last_success_at, retry_count,
                   deadline_at, deadline_left_ms, overdue, lanes.*
            from %s state, %s""".formatted(StateRow.CURRENT, Lanes.JOIN));

    private static final BatchStatement<LockedSchedule> FINISH = RowKey.columns(LockedSchedule::key)
            .updating("cron.schedule", "env = new.env and id = new.id", "status = 'finished'");

    private record State(StateRow row, RowAddress address, Lanes lanes) {}

    private final Scope scope;
    private final Outbox outbox;
    private final JobTransitions jobs;
    private final Map<UUID, LockedSchedule> schedules = new LinkedHashMap<>();
    private final Map<Route.Wanted, Optional<Route>> routes = new HashMap<>();

    private LockedSchedules(Scope scope) {
        this.scope = scope;
        this.outbox = new Outbox(scope);
        this.jobs = new JobTransitions(scope, outbox);
    }

    /** For schedules that an earlier statement has locked. */
    public static LockedSchedules open(Scope scope, Collection<RowKey> locked) {
        LockedSchedules all = new LockedSchedules(scope);
        Set<RowKey> keys = new LinkedHashSet<>(locked);
        Map<RowKey, FiringRules> cached = FiringRules.cached(keys);
        List<State> states = readStates(scope, keys, cached);
        if (states.size() < keys.size()) { // a restore or a failover has taken a generation back
            states = readStates(scope, keys, Map.of());
        }
        Map<RowKey, FiringRules> rules =
                FiringRules.of(scope, states.stream().map(State::row).toList(), cached);
        for (State state : states) {
            RowKey key = state.row().key();
            all.schedules.put(
                    key.id(),
                    new LockedSchedule(
                            all, state.row(), state.address(), state.lanes(), requireNonNull(rules.get(key))));
        }
        return all;
    }

    /** Without a first generation, the look-up would test every old version that shares its page of the index. */
    private static List<State> readStates(Scope scope, Set<RowKey> keys, Map<RowKey, FiringRules> cached) {
        return READ_STATE.run(
                scope.sql(),
                keys.stream().map(key -> Wanted.of(key, cached.get(key))).toList(),
                (wanted, row) -> new State(StateRow.from(wanted.key(), row), RowAddress.from(row), new Lanes(row)));
    }

    /** Waits for one schedule's lock. */
    public static LockedSchedules lock(Tx tx, UUID id) {
        if (!ScheduleLocks.await(tx, id)) {
            throw Problem.notFound("schedule");
        }
        LockedSchedules locked = open(tx, List.of(tx.key(id)));
        locked.get(id).awaitFireAhead();
        return locked;
    }

    /** Waits for the locks of schedules that the transaction has read from its own environment. */
    public static LockedSchedules lockEach(Tx tx, Collection<UUID> ids) {
        ScheduleLocks.awaitEach(tx, ids);
        LockedSchedules locked = open(tx, tx.keys(ids));
        locked.all().forEach(LockedSchedule::awaitFireAhead);
        return locked;
    }

    public Collection<LockedSchedule> all() {
        return schedules.values();
    }

    public LockedSchedule get(UUID id) {
        return requireNonNull(schedules.get(id));
    }

    public LockedSchedule of(OpenJob job) {
        return get(job.origin().scheduleId());
    }

    /** Gives each of the jobs its payload, having read those that it does not hold yet all at once. */
    public void withPayloads(Collection<OpenJob> wanted, BiConsumer<OpenJob, Payload> use) {
        Map<PayloadRef, Payload> read = Payloads.read(
                scope,
                wanted.stream()
                        .filter(job -> of(job).payloadAtHand(job) == null)
                        .map(OpenJob::payload)
                        .toList());
        for (OpenJob job : wanted) {
            Payload atHand = of(job).payloadAtHand(job);
            use.accept(job, atHand != null ? atHand : requireNonNull(read.get(job.payload())));
        }
    }

    public Outbox outbox() {
        return outbox;
    }

    Scope scope() {
        return scope;
    }

    JobTransitions jobs() {
        return jobs;
    }

    /** The first question looks up the targets of all the schedules at once. */
    Optional<Route> route(Route.Wanted url) {
        Optional<Route> known = routes.get(url);
        if (known != null) {
            return known;
        }
        Set<Route.Wanted> urls = new HashSet<>();
        all().forEach(schedule -> schedule.url().ifPresent(urls::add));
        Map<Route.Wanted, Route> found = Route.find(scope, urls);
        urls.forEach(each -> routes.put(each, Optional.ofNullable(found.get(each))));
        return Optional.ofNullable(found.get(url));
    }

    public void save() {
        jobs.save();
        all().forEach(LockedSchedule::promoteQueued);
        jobs.save();
        FINISH.run(
                scope.sql(),
                all().stream().filter(LockedSchedule::finishIfSpent).toList());
        List<LockedSchedule> turned =
                all().stream().filter(LockedSchedule::hasTurnedOverdueOrBack).toList();
        Instant now = scope.now();
        StateRow.update(
                scope,
                all().stream()
                        .map(schedule -> schedule.takeChange(now))
                        .filter(Objects::nonNull)
                        .toList());
        for (LockedSchedule each : turned) {
            Schedule whole = Schedule.existing(scope.in(each.key().environment()), each.id());
            outbox.add(
                    whole.overdue() ? EventType.SCHEDULE_OVERDUE : EventType.SCHEDULE_RECOVERED,
                    each.key(),
                    whole.snapshot());
        }
        outbox.save();
    }
}

package io.sentin8.cron.schedule;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.callback.Route;
import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.job.JobBook;
import io.sentin8.cron.job.Lanes;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.job.StoredPayload;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Schedules whose locks this transaction holds. Requests and the engine alike work on them in memory, and then
 * {@link #save()} stores the jobs, the progress and the events in a few statements, however many there are.
 */
public final class Ledger {
    private static final String READ = "select schedule.*, progress.*, lanes.* from unnest(?::uuid[]) wanted(id),"
            + " lateral (select id, name, status, resume_at, " + Rules.COLUMNS + ", " + StoredPayload.COLUMNS
            + " from cron.schedule where id = wanted.id limit 1) schedule, " + Progress.JOIN + ", " + Lanes.JOIN;

    private static final BatchStatement<LockedSchedule> FINISH = new Columns<LockedSchedule>()
            .id("id", LockedSchedule::id)
            .updating("cron.schedule", "id = new.id", "status = 'finished'");

    private final Tx tx;
    private final Outbox outbox;
    private final JobBook jobs;
    private final Map<UUID, LockedSchedule> schedules = new LinkedHashMap<>();
    private final Map<CallbackUrl, Optional<Route>> routes = new HashMap<>();

    private Ledger(Tx tx) {
        this.tx = tx;
        this.outbox = new Outbox(tx);
        this.jobs = new JobBook(tx, outbox);
    }

    /** For schedules that an earlier statement has locked. */
    public static Ledger open(Tx tx, Collection<UUID> lockedIds) {
        Ledger ledger = new Ledger(tx);
        tx.sql()
                .query(
                        READ,
                        row -> new LockedSchedule(ledger, row),
                        SqlArray.ids(lockedIds),
                        StoredPayload.mostCarried(lockedIds.size()))
                .forEach(schedule -> ledger.schedules.put(schedule.id(), schedule));
        return ledger;
    }

    /** Waits for one schedule's lock. */
    public static Ledger lock(Tx tx, UUID id) {
        if (!ScheduleLocks.await(tx, id)) {
            throw Problem.notFound("schedule");
        }
        Ledger ledger = open(tx, List.of(id));
        ledger.schedule(id).awaitFireAhead();
        return ledger;
    }

    public Collection<LockedSchedule> schedules() {
        return schedules.values();
    }

    public LockedSchedule schedule(UUID id) {
        return requireNonNull(schedules.get(id));
    }

    public LockedSchedule scheduleOf(OpenJob job) {
        return schedule(job.origin().scheduleId());
    }

    /** The jobs that it has written, as they stand now. */
    public List<OpenJob> savedJobs() {
        return jobs.saved();
    }

    public Environment environment() {
        return tx.environment();
    }

    public Outbox outbox() {
        return outbox;
    }

    public Tx tx() {
        return tx;
    }

    JobBook jobs() {
        return jobs;
    }

    /** The first question looks up the targets of all the schedules at once. */
    Optional<Route> route(CallbackUrl url) {
        if (!routes.containsKey(url)) {
            Set<CallbackUrl> urls = schedules().stream()
                    .flatMap(schedule -> schedule.rules().url().stream())
                    .collect(Collectors.toSet());
            Map<CallbackUrl, Route> found = Route.find(tx, urls);
            urls.forEach(each -> routes.put(each, Optional.ofNullable(found.get(each))));
        }
        return requireNonNull(routes.get(url));
    }

    public void save() {
        jobs.save();
        schedules().forEach(LockedSchedule::promoteQueued);
        jobs.save();
        FINISH.run(
                tx.sql(),
                schedules().stream().filter(LockedSchedule::finishIfSpent).toList());
        StateRow.UPDATE.run(
                tx.sql(),
                schedules().stream()
                        .flatMap(schedule -> schedule.takeChange().stream())
                        .toList());
        Deadline.store(
                tx,
                schedules().stream()
                        .flatMap(schedule -> schedule.takeDeadlineChange().stream())
                        .toList(),
                outbox);
        outbox.save();
    }

    /** When the first of its schedules becomes overdue. */
    public Optional<Instant> firstDeadline() {
        return schedules().stream()
                .map(LockedSchedule::deadlineAt)
                .filter(Objects::nonNull)
                .min(Instant::compareTo);
    }
}

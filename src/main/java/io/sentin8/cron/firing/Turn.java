package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outage;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.callback.Route;
import io.sentin8.cron.deadletter.DeadLetter;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.schedule.DueRows;
import io.sentin8.cron.schedule.Ledger;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.Revision;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One environment's turn in a batch: the steps that take a slot from due to running. */
final class Turn {
    /** A lease outlasts the call's timeout by this, which leaves the time to store the result. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(5);

    /** A resume reads the whole schedule, and so does the event of a missed deadline. */
    private static final int WHOLE_SCHEDULES_PER_TURN = 10;

    /**
     * How a chore stands afterwards.
     *
     * @param early whether what comes next could not be done ahead of its time
     * @param blocked whether others hold the schedules of all that is due
     */
    record Done(@Nullable Instant nextDue, boolean early, boolean blocked) {}

    private final Batch batch;
    private final Permits permits;
    private final Tx tx;
    private final Instant until;
    private final Instant horizon;
    private final Set<String> probed = new HashSet<>();

    /** Slots are claimed up to the horizon, which may lie a little past the time until which all else is due. */
    Turn(Batch batch, Permits permits, Tx tx, Instant until, Instant horizon) {
        this.horizon = horizon;
        this.batch = batch;
        this.permits = permits;
        this.tx = tx;
        this.until = until;
    }

    /** Does a chore for at most so many schedules or jobs. */
    Done perform(Chore chore, int most) {
        Environment environment = tx.environment();
        return switch (chore.kind()) {
            case CLAIM ->
                withDue(
                        DueRows.SCHEDULES,
                        List.of(false),
                        horizon,
                        permits.claimSize(environment, most),
                        (ledger, ids) -> claim(ledger));
            case RESUME ->
                withDue(
                        DueRows.SCHEDULES,
                        List.of(true),
                        until,
                        Math.min(most, WHOLE_SCHEDULES_PER_TURN),
                        (ledger, ids) -> resume(ledger));
            case DEADLINE ->
                withDue(
                        DueRows.DEADLINES,
                        List.of(),
                        until,
                        Math.min(most, WHOLE_SCHEDULES_PER_TURN),
                        (ledger, ids) -> {
                            ledger.schedules().forEach(schedule -> schedule.checkDeadline(tx.now()));
                            ledger.save();
                        });
            case START ->
                withDue(
                        DueRows.JOBS,
                        List.of(JobStatus.PENDING, chore.target()),
                        until,
                        permits.room(environment, chore.target(), most),
                        (ledger, ids) -> start(ledger, JobStore.byId(tx, ids), until));
            case RESCUE ->
                withDue(
                        DueRows.JOBS,
                        List.of(JobStatus.RUNNING, chore.target()),
                        until,
                        most,
                        (ledger, ids) -> rescue(ledger, JobStore.byId(tx, ids)));
        };
    }

    private Done withDue(
            DueRows source, List<Object> which, Instant dueBy, int limit, BiConsumer<Ledger, Set<UUID>> work) {
        Map<UUID, UUID> locked = batch.tryLocks(
                tx,
                source.lockDue(),
                limit,
                Stream.concat(which.stream(), Stream.of(dueBy)).toArray());
        if (!locked.isEmpty()) {
            work.accept(batch.open(tx, locked.values()), locked.keySet());
        }
        Instant next = source.head(tx, which.toArray()).map(DueRows.Head::dueAt).orElse(null);
        boolean left = next != null && !next.isAfter(dueBy);
        boolean ahead = next != null && next.isAfter(until);
        return new Done(next, left && ahead, left && !ahead && locked.isEmpty());
    }

    /** Makes the due slots' jobs. Callbacks that get a permit start in the same commit. */
    private void claim(Ledger ledger) {
        Instant now = tx.now();
        List<OpenJob> jobs = ledger.schedules().stream()
                .flatMap(schedule -> schedule.fireAhead(now, horizon).stream())
                .toList();
        batch.enqueued(jobs.size());
        start(ledger, jobs, horizon);
    }

    private void start(Ledger ledger, List<OpenJob> jobs, Instant dueBy) {
        Instant now = tx.now();
        long nanos = System.nanoTime();
        Map<OpenJob, Permits.Permit> started = new LinkedHashMap<>();
        for (OpenJob job : jobs) {
            job.dueAt()
                    .filter(due -> !due.isAfter(dueBy) || !due.isAfter(now))
                    .filter(due -> ledger.scheduleOf(job).rules().url().isPresent())
                    .flatMap(due -> tryToStart(ledger.scheduleOf(job), job, now, due.isAfter(now) ? due : now))
                    .ifPresent(permit -> started.put(job, permit));
        }
        ledger.save();
        started.forEach((job, permit) -> {
            long ahead =
                    Duration.between(now, job.lease().orElseThrow().startedAt()).toNanos();
            batch.started(flight(ledger.scheduleOf(job), job, permit, nanos + ahead));
        });
    }

    private Optional<Permits.Permit> tryToStart(LockedSchedule schedule, OpenJob job, Instant now, Instant startAt) {
        if (job.isTooLate(startAt)) {
            schedule.skipAsTooLate(job);
            return Optional.empty();
        }
        // A job that no target covers starts too, and fails at once with that reason.
        Route route = schedule.route().orElse(Route.NONE);
        // A rate is kept when permits are taken, so under one no job starts ahead.
        Optional<Permits.Permit> permit =
                startAt.isAfter(now) && !route.interval().isZero()
                        ? Optional.empty()
                        : permits.take(tx.environment(), route, job.payload().bytes(), now);
        permit.ifPresent(batch::took); // before anything that can fail
        if (permit.isPresent()
                && route.nextProbe().isPresent()
                && !mayProbe(route, now, schedule.rules().timeout())) {
            permit.get().giveBack();
            permit = Optional.empty();
        }
        if (permit.isPresent()) {

            schedule.start(
                    job, startAt, startAt.plus(schedule.rules().timeout()).plus(LEASE_MARGIN));
        } else if (!route.target().equals(job.target())) {
            schedule.putInLine(job);
        }
        return permit;
    }

    /** One job at a time, of all nodes', calls a target that is down. */
    private boolean mayProbe(Route route, Instant now, Duration timeout) {
        return !route.nextProbe().orElseThrow().isAfter(now)
                && probed.add(route.target())
                && Outage.claimProbe(tx, route.target(), now, timeout.plus(LEASE_MARGIN));
    }

    private Flight flight(LockedSchedule schedule, OpenJob job, Permits.Permit permit, long startNanos) {
        return new Flight(
                tx.environment(),
                job.origin(),
                job.lease().orElseThrow().token(),
                job.attempts().size() + 1,
                schedule.rules(),
                schedule.route().orElse(null),
                job.payload().whole(tx),
                schedule.nextOverlapCheck().orElse(Instant.MAX),
                startNanos,
                startNanos + schedule.rules().timeout().toNanos() + LEASE_MARGIN.toNanos() / 2,
                permit);
    }

    /** Takes jobs back from a node or a worker that died, or was cut off, in the middle of their attempts. */
    private void rescue(Ledger ledger, List<OpenJob> jobs) {
        Instant now = tx.now();
        Outcome lost = Outcome.failed(Failure.LEASE_EXPIRED, "No result came before the lease ran out");
        for (OpenJob job : jobs) {
            if (job.lease().filter(lease -> !lease.expiresAt().isAfter(now)).isPresent()) {
                ledger.scheduleOf(job).endAttempt(job, lost, now);
            }
        }
        DeadLetter.saveEnded(ledger, jobs);
    }

    private void resume(Ledger ledger) {
        ledger.schedules().stream()
                .filter(schedule -> schedule.isDueToResume(tx.now()))
                .forEach(schedule -> Revision.resume(ledger, schedule.id()));
    }
}

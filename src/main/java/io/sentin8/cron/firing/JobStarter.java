package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.target.CircuitBreaker;
import io.sentin8.cron.target.Route;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Step 3, within a {@link DueBatch}: makes the jobs of due slots, and moves jobs that get one of their target's
 * {@link Permits} to running. The others stay pending, and come due again as work to start.
 */
final class JobStarter {

    private final Batch batch;
    private final Permits permits;
    private final Set<TargetKey> probed = new HashSet<>();

    JobStarter(Batch batch, Permits permits) {
        this.batch = batch;
        this.permits = permits;
    }

    /** A callback that gets a permit starts in the same commit, so its job is written only once. */
    void claim(LockedSchedules schedules, Instant claimUntil) {
        Instant now = batch.scope().now();
        List<OpenJob> jobs = new ArrayList<>();
        schedules.all().forEach(schedule -> jobs.addAll(schedule.fireAhead(now, claimUntil)));
        batch.enqueued(jobs.size());
        start(schedules, jobs, claimUntil);
    }

    /** A job that is not yet due is stored as started at its due time, and its call waits until then. */
    void start(LockedSchedules schedules, List<OpenJob> jobs, Instant dueBy) {
        Instant now = batch.scope().now();
        long nanos = System.nanoTime();
        Map<OpenJob, Permits.Permit> started = new LinkedHashMap<>();
        for (OpenJob job : jobs) {
            LockedSchedule schedule = schedules.of(job);
            job.dueAt()
                    .filter(due -> (!due.isAfter(dueBy) || !due.isAfter(now))
                            && schedule.rules().url().isPresent())
                    .flatMap(due -> tryToStart(schedule, job, now, due.isAfter(now) ? due : now))
                    .ifPresent(permit -> started.put(job, permit));
        }
        schedules.withPayloads(started.keySet(), (job, payload) -> {
            long ahead =
                    Duration.between(now, job.lease().orElseThrow().startedAt()).toNanos();
            batch.started(StartedAttempt.of(
                    schedules.of(job), job, payload, requireNonNull(started.get(job)), nanos + ahead));
        });
    }

    private Optional<Permits.Permit> tryToStart(LockedSchedule schedule, OpenJob job, Instant now, Instant startAt) {
        if (job.isTooLate(startAt)) {
            schedule.skipAsTooLate(job);
            return Optional.empty();
        }
        // A job that no target covers starts too, and fails at once with that reason.
        Route route = schedule.route().orElse(Route.NONE);
        Duration lease = schedule.rules().timeout().plus(Tuning.LEASE_MARGIN);
        // A rate is kept when permits are taken, so no job of a rate-limited target starts ahead.
        Optional<Permits.Permit> permit =
                startAt.isAfter(now) && !route.interval().isZero() ? Optional.empty() : permit(job, route, now, lease);
        if (permit.isPresent()) {
            schedule.start(job, startAt, startAt.plus(lease));
        } else if (!route.target().equals(job.target())) {
            schedule.putInLine(job);
        }
        return permit;
    }

    private Optional<Permits.Permit> permit(OpenJob job, Route route, Instant now, Duration lease) {
        Environment environment = job.origin().environment();
        Optional<Permits.Permit> permit =
                permits.take(environment, route, job.payload().bytes(), now);
        permit.ifPresent(batch::took); // before anything that can fail
        if (permit.isPresent()
                && route.nextProbe().isPresent()
                && !winsProbe(new TargetKey(environment, route.target()), now, lease)) {
            permit.get().giveBack();
            return Optional.empty();
        }
        return permit;
    }

    /** One job at a time, of all nodes', calls a target that is down. */
    private boolean winsProbe(TargetKey target, Instant now, Duration lease) {
        return probed.add(target)
                && CircuitBreaker.claimProbe(batch.scope().in(target.environment()), target.name(), now, lease);
    }
}

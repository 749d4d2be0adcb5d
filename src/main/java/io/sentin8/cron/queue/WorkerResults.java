package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Parts;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.DueRows;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a worker does with the jobs that it holds. A token counts only until its lease ends. */
public final class WorkerResults {

    private interface Move {
        void apply(LockedSchedule schedule, OpenJob job, Instant now);
    }

    private final Transactions transactions;

    public WorkerResults(Transactions transactions) {
        this.transactions = transactions;
    }

    public JsonObject complete(Access access, UUID jobId, Fields body) {
        return moveOne(access, jobId, body, ending(new Outcome.Succeeded(null)));
    }

    public JsonObject fail(Access access, UUID jobId, Fields body) {
        String error =
                Optional.ofNullable(body.anyText("error")).map(Outcome::excerpt).orElse(null);
        return moveOne(
                access,
                jobId,
                body,
                ending(new Outcome.Failed(Failure.WORKER_FAILURE, error, null, error, Duration.ZERO)));
    }

    public JsonObject extend(Access access, UUID jobId, Fields body) {
        Duration length = LeaseRequest.leaseLength(body);
        return moveOne(
                access,
                jobId,
                body,
                (schedule, job, now) -> schedule.extendLease(
                        job,
                        length != null
                                ? now.plus(length)
                                : Collections.max(List.of(
                                        now.plus(schedule.rules().timeout()),
                                        job.lease().orElseThrow().expiresAt()))));
    }

    /** Finished work is never thrown away: a stale token is refused, and the other jobs are completed all the same. */
    public JsonObject completeAll(Access access, String queue, Fields body) {
        Tenant tenant = access.as(Role.WORKER);
        Fields.parse("queue", queue, QueueName::parse);
        List<Fields> items = body.requiredObjects("jobs", LeaseRequest.MAX_JOBS);
        List<HeldLease> leases = HeldLease.fromEach(items);
        body.check();
        Set<HeldLease> done =
                transactions.write(tenant, tx -> moveAll(tx, leases, ending(new Outcome.Succeeded(null))));
        List<FieldError> stale = IntStream.range(0, leases.size())
                .filter(index -> !done.contains(leases.get(index)))
                .mapToObj(index -> new FieldError(
                        items.get(index).path("lease_token"),
                        "is stale, for the job " + leases.get(index).jobId()))
                .toList();
        if (!stale.isEmpty()) {
            throw Problem.of(409, stale).adding(done.size() + " of the " + leases.size() + " jobs were completed");
        }
        return new JsonObject().put("completed", done.size());
    }

    /** Completes what it can, and answers the ids of the others. */
    List<UUID> completeOrName(Tenant tenant, List<HeldLease> leases) {
        Set<HeldLease> done = leases.isEmpty()
                ? Set.of()
                : transactions.write(tenant, tx -> moveAll(tx, leases, ending(new Outcome.Succeeded(null))));
        Set<UUID> completed = done.stream().map(HeldLease::jobId).collect(Collectors.toSet());
        return leases.stream()
                .map(HeldLease::jobId)
                .distinct()
                .filter(id -> !completed.contains(id))
                .toList();
    }

    /** For jobs that never reached their worker. That counts as no attempt. */
    void handBack(Tenant tenant, List<HeldLease> leases) {
        transactions.write(tenant, tx -> moveAll(tx, leases, ending(new Outcome.Unsent())));
    }

    private static Move ending(Outcome outcome) {
        return (schedule, job, now) -> schedule.endAttempt(job, outcome, now);
    }

    private JsonObject moveOne(Access access, UUID jobId, Fields body, Move move) {
        Tenant tenant = access.as(Role.WORKER);
        HeldLease held = HeldLease.from(jobId, body);
        body.check();
        return transactions.write(tenant, tx -> {
            Instant now = tx.now();
            OpenJob job = move(
                            tx, now, ScheduleLocks.awaitOfJobs(tx, Set.of(jobId)), List.of(requireNonNull(held)), move)
                    .get(held);
            if (job == null) {
                JobStatus status = History.existing(tx, jobId).status();
                throw Problem.conflict(
                        "lease_token",
                        "is stale: "
                                + (status == JobStatus.RUNNING
                                        ? "the lease has run out, or the job has gone to another worker"
                                        : "the job is " + Words.of(status)));
            }
            return job.snapshot()
                    .view()
                    .put(
                            "lease_expires_at",
                            job.lease().map(OpenJob.Lease::expiresAt).orElse(null));
        });
    }

    /** Answers the leases that were good. It holds only one part's jobs in memory at a time. */
    private static Set<HeldLease> moveAll(Tx tx, List<HeldLease> leases, Move move) {
        Instant now = tx.now();
        Set<UUID> ids = leases.stream().map(HeldLease::jobId).collect(Collectors.toSet());

        Set<HeldLease> good = new HashSet<>();
        Parts.byWeight(ScheduleLocks.awaitOfJobs(tx, ids), DueRows.Locked::bytes, FetchTransaction.MOST_BYTES)
                .forEach(part -> good.addAll(move(tx, now, part, leases, move).keySet()));
        return good;
    }

    /**
     * Moves those of the locked jobs that have a good lease, and answers them.
     *
     * @param now from before the wait for the locks, so that a result that came in time stays in time
     */
    private static Map<HeldLease, OpenJob> move(
            Tx tx, Instant now, List<DueRows.Locked> locked, List<HeldLease> leases, Move move) {
        Map<UUID, OpenJob> jobs = JobStore.byKey(
                        tx, locked.stream().map(DueRows.Locked::row).toList())
                .stream()
                .collect(Collectors.toMap(OpenJob::id, job -> job));
        LockedSchedules schedules = LockedSchedules.open(
                tx, locked.stream().map(DueRows.Locked::schedule).toList());
        Map<HeldLease, OpenJob> moved = new LinkedHashMap<>();
        for (HeldLease held : leases) {
            OpenJob job = jobs.get(held.jobId());
            if (job != null && held.holds(job, now)) {
                move.apply(schedules.of(job), job, now);
                moved.put(held, job);
            }
        }
        schedules.save();
        return moved;
    }
}

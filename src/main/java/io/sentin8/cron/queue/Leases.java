package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.deadletter.DeadLetter;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Ledger;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.ScheduleLocks;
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
import java.util.stream.Stream;

/** What a worker does with the jobs that it holds. A token counts only until its lease ends. */
public final class Leases {

    private interface Move {
        void apply(LockedSchedule schedule, OpenJob job, Instant now);
    }

    private final Transactions transactions;

    public Leases(Transactions transactions) {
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
        List<Ticket> tickets = items.stream()
                .flatMap(item -> Stream.ofNullable(Ticket.from(item.required("id", Formats::id), item)))
                .toList();
        body.check();
        Set<Ticket> done =
                transactions.quietly(tenant, tx -> moveAll(tx, tickets, ending(new Outcome.Succeeded(null))));
        List<FieldError> stale = IntStream.range(0, tickets.size())
                .filter(index -> !done.contains(tickets.get(index)))
                .mapToObj(index -> new FieldError(
                        items.get(index).path("lease_token"),
                        "is stale, for the job " + tickets.get(index).jobId()))
                .toList();
        if (!stale.isEmpty()) {
            throw Problem.of(409, stale).adding(done.size() + " of the " + tickets.size() + " jobs were completed");
        }
        return new JsonObject().put("completed", done.size());
    }

    /** For jobs that never reached their worker. That counts as no attempt. */
    void handBack(Tenant tenant, List<Ticket> tickets) {
        transactions.quietly(tenant, tx -> moveAll(tx, tickets, ending(new Outcome.Unsent())));
    }

    private static Move ending(Outcome outcome) {
        return (schedule, job, now) -> schedule.endAttempt(job, outcome, now);
    }

    private JsonObject moveOne(Access access, UUID jobId, Fields body, Move move) {
        Tenant tenant = access.as(Role.WORKER);
        Ticket ticket = Ticket.from(jobId, body);
        body.check();
        return transactions.quietly(tenant, tx -> {
            Instant now = tx.now();
            ScheduleLocks.awaitOfJobs(tx, Set.of(jobId));
            OpenJob job = move(tx, now, Set.of(jobId), List.of(requireNonNull(ticket)), move)
                    .get(ticket);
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
                    .view(tx.environment())
                    .put(
                            "lease_expires_at",
                            job.lease().map(OpenJob.Lease::expiresAt).orElse(null));
        });
    }

    /** Answers the tickets that were good. It holds only one part's jobs in memory at a time. */
    private static Set<Ticket> moveAll(Tx tx, List<Ticket> tickets, Move move) {
        Instant now = tx.now();
        Set<UUID> ids = tickets.stream().map(Ticket::jobId).collect(Collectors.toSet());
        ScheduleLocks.awaitOfJobs(tx, ids);
        Set<Ticket> good = new HashSet<>();
        JobSizes.split(tx, ids)
                .forEach(part -> good.addAll(move(tx, now, part, tickets, move).keySet()));
        return good;
    }

    /**
     * Moves those of the locked jobs that have a good ticket, and answers them.
     *
     * @param now from before the wait for the locks, so that a result that came in time stays in time
     */
    private static Map<Ticket, OpenJob> move(Tx tx, Instant now, Set<UUID> ids, List<Ticket> tickets, Move move) {
        Map<UUID, OpenJob> jobs = JobStore.byId(tx, ids).stream().collect(Collectors.toMap(OpenJob::id, job -> job));
        Ledger ledger = Ledger.open(
                tx, jobs.values().stream().map(job -> job.origin().scheduleId()).collect(Collectors.toSet()));
        Map<Ticket, OpenJob> moved = new LinkedHashMap<>();
        for (Ticket ticket : tickets) {
            OpenJob job = jobs.get(ticket.jobId());
            if (job != null && ticket.holds(job, now)) {
                move.apply(ledger.scheduleOf(job), job, now);
                moved.put(ticket, job);
            }
        }
        DeadLetter.saveEnded(ledger, List.copyOf(moved.values()));
        return moved;
    }
}

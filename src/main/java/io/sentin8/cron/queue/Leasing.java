package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.callback.Destination;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.schedule.DueRows;
import io.sentin8.cron.schedule.Ledger;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** One transaction that starts a queue's due jobs for a worker, those that have waited longest first. */
final class Leasing {
    /** A lease ends early past this, but has at least one job. */
    private static final int MAX_PAYLOAD_BYTES = 4 << 20;

    private final Tx tx;
    private final LeaseRequest request;
    private final List<JsonObject> items = new ArrayList<>();
    private final List<Ticket> tickets = new ArrayList<>();
    private long bytes;

    private Leasing(Tx tx, LeaseRequest request) {
        this.tx = tx;
        this.request = request;
    }

    /** Other workers may take what this one saw, so it looks again until it has a job or none is due. */
    static Consignment take(Transactions transactions, InstantSource clock, LeaseRequest request) {
        while (true) {
            Instant asked = clock.instant();
            Consignment taken = transactions.read(request.tenant(), tx -> new Leasing(tx, request).run());
            if (!taken.isEmpty() || taken.nextDue() == null || taken.nextDue().isAfter(asked)) {
                return taken;
            }
        }
    }

    private Consignment run() {
        String target = request.queue().target();
        Map<UUID, UUID> locked = ScheduleLocks.tryEach(
                tx, DueRows.JOBS.lockDue(), Set.of(), request.max(), JobStatus.PENDING, target, tx.now());
        if (!locked.isEmpty()) {
            start(Ledger.open(tx, Set.copyOf(locked.values())), locked.keySet());
        }
        DueRows.Head head = DueRows.JOBS.head(tx, JobStatus.PENDING, target).orElse(null);
        if (locked.isEmpty() && head != null && !head.dueAt().isAfter(tx.now())) {
            // Someone is busy with each due job's schedule, which does not make the queue empty.
            start(Ledger.lock(tx, head.scheduleId()), Set.of(head.id()));
        }
        return new Consignment(items, tickets, head == null ? null : head.dueAt());
    }

    private void start(Ledger ledger, Set<UUID> jobIds) {
        Instant now = tx.now();
        for (OpenJob job : JobStore.byId(tx, jobIds)) {
            LockedSchedule schedule = ledger.scheduleOf(job);
            if (bytes < MAX_PAYLOAD_BYTES
                    && job.dueAt().filter(due -> !due.isAfter(now)).isPresent()
                    && schedule.rules().destination() instanceof Destination.Workers workers
                    && workers.queue().equals(request.queue())) {
                if (job.isTooLate(now)) {
                    schedule.skipAsTooLate(job);
                } else {
                    schedule.start(
                            job,
                            now,
                            now.plus(requireNonNullElse(
                                    request.lease(), schedule.rules().timeout())));
                    add(job, workers.jobType());
                }
            }
        }
        ledger.save();
    }

    private void add(OpenJob job, String jobType) {
        OpenJob.Lease lease = job.lease().orElseThrow();
        bytes += job.payload().bytes();
        tickets.add(new Ticket(job.id(), lease.token().toString()));
        items.add(job.origin()
                .envelope(tx.environment(), JobStore.wholePayload(tx, job))
                .put("id", job.id())
                .put("job_type", jobType)
                .put("attempt", job.attempts().size() + 1)
                .put("lease_token", lease.token())
                .put("lease_expires_at", lease.expiresAt()));
    }
}

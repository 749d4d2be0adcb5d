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
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** One transaction that starts a queue's due jobs for a worker, those that have waited longest first. */
final class Leasing {

    private static final Duration PAST_A_BAD_SCHEDULE = Duration.ofSeconds(1);

    private final LeaseRequest request;
    private final int most;
    private final Set<UUID> setAside;
    private final Set<UUID> locked = new HashSet<>();
    private final List<JsonObject> items = new ArrayList<>();
    private final List<Ticket> tickets = new ArrayList<>();

    Leasing(LeaseRequest request, int most, Set<UUID> setAside) {
        this.request = request;
        this.most = most;
        this.setAside = setAside;
    }

    Consignment run(Tx tx) {
        String target = request.queue().target();
        Map<UUID, UUID> found =
                ScheduleLocks.tryEach(tx, DueRows.JOBS.lockDue(), setAside, most, JobStatus.PENDING, target, tx.now());
        locked.addAll(found.values());
        if (!found.isEmpty()) {
            Set<UUID> fitting = JobSizes.split(tx, found.keySet()).get(0);
            start(Ledger.open(tx, fitting.stream().map(found::get).collect(Collectors.toSet())), fitting);
        }
        DueRows.Head head = DueRows.JOBS.head(tx, JobStatus.PENDING, target).orElse(null);
        if (head == null) {
            return new Consignment(items, tickets, null);
        }
        if (found.isEmpty() && setAside.contains(head.scheduleId())) {
            return new Consignment(items, tickets, tx.now().plus(PAST_A_BAD_SCHEDULE));
        }
        if (found.isEmpty() && !head.dueAt().isAfter(tx.now())) {
            // Someone is busy with each due job's schedule, which does not make the queue empty.
            locked.add(head.scheduleId());
            start(Ledger.lock(tx, head.scheduleId()), Set.of(head.id()));
        }
        return new Consignment(items, tickets, head.dueAt());
    }

    /** Of the jobs that it has started so far. */
    List<Ticket> tickets() {
        return tickets;
    }

    Map<UUID, Environment> locked() {
        return locked.stream()
                .collect(Collectors.toMap(id -> id, id -> request.tenant().environment()));
    }

    private void start(Ledger ledger, Set<UUID> jobIds) {
        Tx tx = ledger.tx();
        Instant now = tx.now();
        for (OpenJob job : JobStore.byId(tx, jobIds)) {
            LockedSchedule schedule = ledger.scheduleOf(job);
            if (job.dueAt().filter(due -> !due.isAfter(now)).isPresent()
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
                    add(tx, job, workers.jobType());
                }
            }
        }
        ledger.save();
    }

    private void add(Tx tx, OpenJob job, String jobType) {
        OpenJob.Lease lease = job.lease().orElseThrow();

        tickets.add(new Ticket(job.id(), lease.token().toString()));
        items.add(job.origin()
                .envelope(tx.environment(), job.payload().whole(tx))
                .put("id", job.id())
                .put("job_type", jobType)
                .put("attempt", job.attempts().size() + 1)
                .put("lease_token", lease.token())
                .put("lease_expires_at", lease.expiresAt()));
    }
}

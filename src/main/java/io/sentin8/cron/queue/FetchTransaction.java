package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Parts;
import io.sentin8.cron.db.SearchStart;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.schedule.DueRows;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.target.Destination;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** One transaction that starts a queue's due jobs for a worker, those that have waited longest first. */
final class FetchTransaction {
    /** Of payloads and earlier attempts, in one reply or in memory at a time. */
    static final int MOST_BYTES = 4 << 20;

    private static final DueRows PENDING = DueRows.of(Due.Kind.START);

    private final LeaseRequest request;
    private final int most;
    private final Set<UUID> setAside;
    private final SearchStart searchStart;
    private final Set<RowKey> locked = new HashSet<>();
    private final List<JsonObject> items = new ArrayList<>();
    private final List<HeldLease> leases = new ArrayList<>();

    FetchTransaction(LeaseRequest request, int most, Set<UUID> setAside, SearchStart searchStart) {
        this.request = request;
        this.most = most;
        this.setAside = setAside;
        this.searchStart = searchStart;
    }

    FetchedJobs run(Tx tx) {
        Instant first = searchStart
                .search(tx.now(), since -> head(tx, since).map(DueRows.Head::dueAt), found -> found)
                .orElse(null);
        if (first == null || first.isAfter(tx.now())) {
            return new FetchedJobs(items, leases, first);
        }
        Due due = new Due(request.work(), first);
        List<DueRows.Locked> found = PENDING.tryToLock(
                        tx, List.of(new DueRows.Wanted(due, most)), tx.now(), setAside, most)
                .getOrDefault(due, List.of());
        if (!found.isEmpty()) {
            List<DueRows.Locked> fitting =
                    Parts.byWeight(found, DueRows.Locked::bytes, MOST_BYTES).get(0);
            fitting.forEach(job -> locked.add(job.schedule()));
            start(
                    tx,
                    LockedSchedules.open(tx, locked),
                    fitting.stream().map(DueRows.Locked::row).toList());
        }
        DueRows.Head head = head(tx, first).orElse(null);
        if (head == null) {
            return new FetchedJobs(items, leases, null);
        }

        if (found.isEmpty() && !head.dueAt().isAfter(tx.now())) {
            // Someone is busy with each due job's schedule, which does not make the queue empty.
            locked.add(tx.key(head.scheduleId()));
            start(tx, LockedSchedules.lock(tx, head.scheduleId()), List.of(tx.key(head.id())));
        }
        return new FetchedJobs(items, leases, head.dueAt());
    }

    /** Of the jobs that it has started so far. */
    List<HeldLease> leases() {
        return leases;
    }

    Set<RowKey> locked() {
        return locked;
    }

    private Optional<DueRows.Head> head(Tx tx, Instant since) {
        return PENDING.heads(tx, List.of(new Due(request.work(), since)), setAside).values().stream()
                .findFirst();
    }

    private void start(Tx tx, LockedSchedules schedules, List<RowKey> jobs) {
        Instant now = tx.now();
        Map<OpenJob, String> jobTypes = new LinkedHashMap<>();
        for (OpenJob job : JobStore.byKey(tx, jobs)) {
            LockedSchedule schedule = schedules.of(job);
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
                    jobTypes.put(job, workers.jobType());
                }
            }
        }
        schedules.withPayloads(
                jobTypes.keySet(), (job, payload) -> add(job, payload, requireNonNull(jobTypes.get(job))));
        schedules.save();
    }

    private void add(OpenJob job, Payload payload, String jobType) {
        OpenJob.Lease lease = job.lease().orElseThrow();
        leases.add(new HeldLease(job.id(), lease.token().toString()));
        items.add(job.origin()
                .envelope(payload)
                .put("id", job.id())
                .put("job_type", jobType)
                .put("attempt", job.attempts().size() + 1)
                .put("lease_token", lease.token())
                .put("lease_expires_at", lease.expiresAt()));
    }
}

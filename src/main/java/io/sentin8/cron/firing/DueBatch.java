package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.lifecycle.Revision;
import io.sentin8.cron.schedule.DueRows;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work of one transaction of the {@link Tick}. For each kind of due work it locks the schedules, does the work in
 * memory, saves it, and looks at what is left. One statement serves all its environments, which have equal shares.
 */
final class DueBatch {
    private final Map<Due.Kind, List<Due>> byKind = new EnumMap<>(Due.Kind.class);
    private final Map<Environment, Integer> itemsOf = new HashMap<>();
    private final Map<Due, DueWork.Done> done = new HashMap<>();
    private final int items;
    private final Permits permits;
    private final Instant until;
    private final Instant claimUntil;

    /** Slots are claimed a little past the time until which all else is due. */
    DueBatch(List<Due> taken, Permits permits, Instant until, Instant claimUntil) {
        this.items = taken.size();
        this.permits = permits;
        this.until = until;
        this.claimUntil = claimUntil;
        for (Due due : taken) {
            byKind.computeIfAbsent(due.work().kind(), first -> new ArrayList<>())
                    .add(due);
            itemsOf.merge(due.work().environment(), 1, Integer::sum);
        }
    }

    Set<Environment> environments() {
        return itemsOf.keySet();
    }

    /** Leaves out the work that the batch filled up before reaching. */
    Map<Due, DueWork.Done> done() {
        return done;
    }

    /** Whether more slots are due than it could claim. */
    boolean leftSlots() {
        return done.entrySet().stream()
                .anyMatch(work -> work.getKey().work().kind() == Due.Kind.CLAIM
                        && work.getValue().left() == DueWork.Left.BACKLOG);
    }

    void run(Batch batch) {
        batch.countAsTick();
        JobStarter starter = new JobStarter(batch, permits);
        byKind.forEach((kind, work) -> {
            Instant dueBy = kind == Due.Kind.CLAIM ? claimUntil : until;
            int room = Math.max(1, batch.size() * work.size() / items);
            if (kind == Due.Kind.RESUME || kind == Due.Kind.DEADLINE) {
                room = Math.min(room, Tuning.WHOLE_SCHEDULES_PER_BATCH);
            }
            DueRows rows = DueRows.of(kind);
            Map<Due, List<DueRows.Locked>> found = rows.tryToLock(
                    batch.scope(),
                    work.stream().map(due -> share(due, batch.size())).toList(),
                    dueBy,
                    batch.setAside(),
                    room);
            List<DueRows.Locked> locked =
                    found.values().stream().flatMap(List::stream).toList();
            if (!locked.isEmpty()) {
                perform(kind, batch, starter, locked);
            }
            List<Due> reached = locked.size() < room ? work : upToLastOf(found.keySet(), work);
            Map<Due, DueRows.Head> heads = rows.heads(batch.scope(), reached, batch.setAside());
            reached.forEach(due -> done.put(due, outcome(heads.get(due), dueBy, found.containsKey(due))));
        });
    }

    private void perform(Due.Kind kind, Batch batch, JobStarter starter, List<DueRows.Locked> rows) {
        Scope scope = batch.scope();
        LockedSchedules schedules = batch.openAndRecordResults(
                rows.stream().map(DueRows.Locked::schedule).toList());
        Supplier<List<OpenJob>> jobs = () ->
                JobStore.byKey(scope, rows.stream().map(DueRows.Locked::row).toList());
        switch (kind) {
            case CLAIM -> starter.claim(schedules, claimUntil);
            case START -> starter.start(schedules, jobs.get(), until);
            case RESCUE -> rescue(schedules, jobs.get(), scope.now());
            case RESUME ->
                schedules.all().stream()
                        .filter(schedule -> schedule.isDueToResume(scope.now()))
                        .forEach(schedule -> Revision.resume(scope, schedules, schedule.key()));
            case DEADLINE -> schedules.all().forEach(schedule -> schedule.checkDeadline(scope.now()));
        }
        schedules.save();
    }

    /** Takes jobs back from a node or a worker that died, or was cut off, in the middle of their attempts. */
    private static void rescue(LockedSchedules schedules, List<OpenJob> jobs, Instant now) {
        Outcome lost = Outcome.failed(Failure.LEASE_EXPIRED, "No result came before the lease ran out");
        for (OpenJob job : jobs) {
            if (job.lease().filter(lease -> !lease.expiresAt().isAfter(now)).isPresent()) {
                schedules.of(job).endAttempt(job, lost, now);
            }
        }
    }

    /** No more rows are worth locking than could get a permit. */
    private DueRows.Wanted share(Due due, int batchSize) {
        Environment environment = due.work().environment();
        int ofEnvironment = Math.max(batchSize / itemsOf.size(), Tuning.SMALLEST_SHARE);
        int most = Math.max(1, ofEnvironment / requireNonNull(itemsOf.get(environment)));
        return new DueRows.Wanted(
                due,
                switch (due.work().kind()) {
                    case CLAIM -> permits.claimSize(environment, most);
                    case START -> permits.room(environment, due.work().subject(), most);
                    default -> most;
                });
    }

    private static List<Due> upToLastOf(Set<Due> found, List<Due> work) {
        int end = work.size();
        while (!found.contains(work.get(end - 1))) {
            end--;
        }
        return work.subList(0, end);
    }

    private DueWork.Done outcome(DueRows.@Nullable Head head, Instant dueBy, boolean lockedAny) {
        if (head == null || head.dueAt().isAfter(dueBy)) {
            return new DueWork.Done(DueWork.Left.NOTHING, head == null ? null : head.dueAt());
        }
        DueWork.Left ifDue = lockedAny ? DueWork.Left.BACKLOG : DueWork.Left.LOCKED;
        return new DueWork.Done(head.dueAt().isAfter(until) ? DueWork.Left.UNTIL_DUE : ifDue, head.dueAt());
    }
}

package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Step 5: stores the {@link Results} of calls, in batches. While a {@link Burst} is on it waits, so that sending comes
 * first. It never waits for a lock: a schedule that is busy has its turn in a later batch.
 */
final class Recorder {
    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final Duration WHILE_LOCKED = Duration.ofMillis(2);
    private static final long LONGEST_ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    final Loop loop = new Loop("recorder", this::step);
    final Loop secondLoop = new Loop("recorder's second thread", this::stepIfBehind);
    private final Results results;
    private final Batches batches;
    private final Burst burst;

    /** Schedules that others held in this round. It passes them by, so that the results behind theirs get their turn. */
    private final Set<UUID> busy = new HashSet<>();

    /** Schedules whose results one of the threads is storing. */
    private final Set<UUID> inHand = new HashSet<>();

    private long roundBegan = System.nanoTime();

    Recorder(Batches batches, Results results, Burst burst) {
        this.batches = batches;
        this.results = results;
        this.burst = burst;
    }

    void wake() {
        loop.wake();
    }

    /** Stores a batch if one is ripe, and answers how long to sleep. */
    private Duration step() {
        List<Result> oldest = oldest(1, Set.of());
        if (oldest.isEmpty()) {
            return results.holdsAny() ? Tuning.GATHER : IDLE;
        }
        Duration left = patience().minusNanos(System.nanoTime() - oldest.get(0).arrived());
        if (left.compareTo(Duration.ZERO) > 0) {
            return Collections.min(List.of(burst.isOn() ? Tuning.GATHER_IF_URGENT : Tuning.GATHER, left));
        }
        if (isBehind()) {
            secondLoop.wake();
        }
        return storeBatch().recorded().isEmpty() ? WHILE_LOCKED : Duration.ZERO;
    }

    /** After a burst, one batch is worked out while the database writes another. */
    private Duration stepIfBehind() {
        return isBehind() && !storeBatch().recorded().isEmpty() ? Duration.ZERO : Duration.ofMinutes(1);
    }

    private boolean isBehind() {
        return results.schedules() > Tuning.BATCH && (!burst.isOn() || results.isHalfFull());
    }

    private Duration patience() {
        if (results.isHalfFull()) {
            return Duration.ZERO;
        }
        if (results.holdsUrgent()) {
            return Tuning.GATHER_IF_URGENT;
        }
        return burst.isOn() ? Tuning.GIVE_WAY : Tuning.GATHER;
    }

    Batch storeBatch() {
        int size = batches.size();
        List<RowKey> wanted = takeOldest(size);
        try {
            Batch stored = batches.run(
                    wanted.stream().map(RowKey::environment).collect(Collectors.toSet()),
                    batch -> batch.openAndRecordResults(ScheduleLocks.tryEach(batch.scope(), wanted)));
            noteBusy(
                    wanted.stream()
                            .filter(key -> !stored.locked().contains(key))
                            .toList(),
                    wanted.size() < size);
            return stored;
        } finally {
            release(wanted);
        }
    }

    private synchronized List<RowKey> takeOldest(int count) {
        List<RowKey> taken = oldest(count, busy).stream()
                .map(result -> result.job().schedule())
                .toList();
        taken.forEach(key -> inHand.add(key.id()));
        return taken;
    }

    private synchronized void release(List<RowKey> taken) {
        taken.forEach(key -> inHand.remove(key.id()));
    }

    private synchronized void noteBusy(List<RowKey> heldByOthers, boolean endOfRound) {
        if (endOfRound || System.nanoTime() - roundBegan > LONGEST_ROUND_NANOS) {
            busy.clear();
            roundBegan = System.nanoTime();
        } else {
            heldByOthers.forEach(key -> busy.add(key.id()));
        }
    }

    /** Ends the attempts. A result whose job has since ended, or has another lease, changes nothing. */
    static void record(Scope scope, LockedSchedules schedules, List<Result> results) {
        Map<UUID, OpenJob> byToken = new HashMap<>(2 * results.size());
        JobStore.byKey(scope, results.stream().map(result -> result.job().key()).toList())
                .forEach(job -> job.lease().ifPresent(lease -> byToken.put(lease.token(), job)));
        OutageWatch outages = new OutageWatch(scope);
        for (Result result : OutageWatch.inOrderIfItMatters(results)) {
            OpenJob job = byToken.get(result.leaseToken());
            if (job != null) {
                schedules.of(job).endAttempt(job, outages.judge(job, result), result.endedAt());
            }
        }
        outages.save();
        schedules.save();
    }

    SetAside setAside() {
        return batches.setAside();
    }

    private synchronized List<Result> oldest(int count, Set<UUID> passedBy) {
        Set<UUID> setAside = batches.setAside().now();
        return results.oldest(count, id -> !setAside.contains(id) && !passedBy.contains(id) && !inHand.contains(id));
    }
}

package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.identity.BearerSource;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.schedule.SetAside;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Step 2: sleeps until {@link DueWork} comes due, has a {@link DueBatch} do it, and passes the attempts that have started
 * to the {@link SendQueue}. In a burst a second thread does the same, so that one batch is worked out while the database
 * writes another.
 */
final class Tick {
    private static final Duration WHILE_LATER_STEPS_CATCH_UP = Duration.ofMillis(2);
    private static final Duration LONGEST_SLEEP = Duration.ofSeconds(1);

    final Loop loop = new Loop("ticker", this::step);
    final Loop secondLoop = new Loop("ticker's second thread", this::stepIfWanted);
    private final AtomicBoolean secondWanted = new AtomicBoolean();
    private final InstantSource clock;
    private final Batches batches;
    private final Results results;
    private final SendQueue sendQueue;
    private final Burst burst;
    private final Permits permits;
    private final DueWork dueWork;

    Tick(
            InstantSource clock,
            Duration horizon,
            Batches batches,
            BearerSource bearers,
            Results results,
            SendQueue sendQueue,
            Burst burst) {
        this.clock = clock;
        this.batches = batches;
        this.results = results;
        this.sendQueue = sendQueue;
        this.burst = burst;
        permits = new Permits(bearers, loop::wake);
        dueWork = new DueWork(clock, horizon, permits);
    }

    void noteDue(List<Due> work) {
        if (dueWork.add(work)) {
            loop.wake();
        }
    }

    void endBackoffs() {
        dueWork.endBackoffs();
    }

    SetAside setAside() {
        return batches.setAside();
    }

    private Duration step() {
        runBatch(clock.instant(), true);
        permits.forgetIdle(clock.instant());
        Duration sleep = dueWork.untilNext(LONGEST_SLEEP);
        if (sleep.isZero()) {
            burst.note();
        }
        return mustWait() ? WHILE_LATER_STEPS_CATCH_UP : sleep;
    }

    private boolean mustWait() {
        return results.isFull() || sendQueue.isBehind();
    }

    /** What the second thread leaves, the first must hear of. */
    private Duration stepIfWanted() {
        if (!secondWanted.getAndSet(false)) {
            return Duration.ofMinutes(1);
        }
        try {
            secondWanted.compareAndSet(false, step().isZero());
            return Duration.ZERO;
        } finally {
            loop.wake();
        }
    }

    /** Runs one batch of what is due by the instant, and if asked also claims the slots just ahead. Empty if there is none. */
    Optional<Batch> runBatch(Instant until, boolean ahead) {
        List<Due> taken = mustWait()
                ? List.of()
                : dueWork.take(
                        until, ahead ? Tuning.LEAD : Duration.ZERO, Math.min(batches.size(), Tuning.ITEMS_PER_BATCH));
        if (taken.isEmpty()) {
            return Optional.empty();
        }
        Map<Due, DueWork.Done> done = Map.of();
        try {
            if (dueWork.untilNext(LONGEST_SLEEP).isZero()) {
                secondWanted.set(true);
                secondLoop.wake();
            }
            DueBatch work = new DueBatch(taken, permits, until, ahead ? until.plus(Tuning.CLAIM_AHEAD) : until);
            Batch batch = batches.run(work.environments(), work::run);
            done = batch.failed() ? done : work.done();
            if (work.leftSlots()) {
                burst.note(); // though it may now wait for permits
            }
            sendQueue.add(batch.started());
            return Optional.of(batch);
        } finally {
            dueWork.handBack(taken, done);
        }
    }
}

package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.job.DueJobs;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Transactions;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Hands out leases, and keeps the workers who wait for one. A waiting worker holds no thread and no connection, and
 * the database is asked only when the {@link Doorbell} says that its queue has a job.
 */
public final class WaitingRoom implements AutoCloseable {
    private static final Logger LOG = System.getLogger(WaitingRoom.class.getName());
    private static final int MAX_WAITING = 10_000;
    private static final int THREADS = 4;

    private record Key(Environment environment, QueueName queue) {}

    private record Waiter(LeaseRequest request, Worker worker, long until) {}

    /** One queue's waiters. The newest is served first, as the least likely to have hung up. */
    private static final class Line {
        final Deque<Waiter> waiters = new ArrayDeque<>();

        boolean serving;

        @Nullable
        Instant nextDue;

        @Nullable
        Future<?> alarm;
    }

    private final Transactions transactions;
    private final InstantSource clock;
    private final Leases leases;
    private final Doorbell doorbell;
    private final Map<Key, Line> lines = new HashMap<>();
    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(THREADS, new DefaultThreadFactory("cron-waiting-room", true));
    private int waiting;
    private boolean closed;

    public WaitingRoom(Transactions transactions, Database database, DatabaseLogin login, InstantSource clock) {
        this.transactions = transactions;
        this.clock = clock;
        leases = new Leases(transactions);
        doorbell = new Doorbell(login, database, clock, this::hasWaiters, this::ring);
        threads.setRemoveOnCancelPolicy(true);
    }

    /** Returns at once. The worker gets its answer now, or within {@code wait_ms}. */
    public void lease(Access access, String queue, Fields body, Worker worker) {
        LeaseRequest request = LeaseRequest.from(access, queue, body);
        Key key = new Key(access.environment(), request.queue());
        boolean mayWait = !request.patience().isZero();
        Consignment taken =
                mayWait && isKnownEmpty(key) ? Consignment.EMPTY : Leasing.take(transactions, clock, request);
        if (!taken.isEmpty() || !mayWait) {
            worker.answer(taken.view());
        } else {
            join(
                    key,
                    new Waiter(
                            request,
                            worker,
                            System.nanoTime() + request.patience().toNanos()));
        }
    }

    /** Others wait there, and they would have been given whatever was due. */
    private synchronized boolean isKnownEmpty(Key key) {
        Line line = lines.get(key);
        return line != null && !line.serving;
    }

    private synchronized boolean hasWaiters() {
        return waiting > 0;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void join(Key key, Waiter waiter) {
        if (closed || waiting >= MAX_WAITING) {
            throw Problem.unavailable("This node takes no more waiting workers; try again shortly", null);
        }
        boolean first = !lines.containsKey(key);
        lines.computeIfAbsent(key, absent -> new Line()).waiters.push(waiter);
        waiting++;
        threads.schedule(() -> giveUp(key, waiter), waiter.until() - System.nanoTime(), TimeUnit.NANOSECONDS);
        doorbell.keepListening();
        if (first) { // nobody was there to hear of a job that came since the worker looked
            ring(new DueJobs(key.environment(), key.queue(), clock.instant()));
        }
    }

    private void giveUp(Key key, Waiter waiter) {
        if (leave(key, waiter)) {
            waiter.worker().answer(Consignment.EMPTY.view());
        }
    }

    /** False if the waiter is being served, or has been. */
    private synchronized boolean leave(Key key, Waiter waiter) {
        Line line = lines.get(key);
        if (line == null || !line.waiters.removeLastOccurrence(waiter)) {
            return false;
        }
        waiting--;
        settle(key, line);
        return true;
    }

    private synchronized void ring(DueJobs jobs) {
        Key key = new Key(jobs.environment(), jobs.queue());
        Line line = lines.get(key);
        if (line != null && (line.nextDue == null || !jobs.dueAt().isAfter(line.nextDue))) {
            line.nextDue = jobs.dueAt();
            settle(key, line);
        }
    }

    /** Sets the line's alarm, or drops a line that is empty. */
    private void settle(Key key, Line line) {
        if (line.serving || closed) {
            return;
        }
        if (line.alarm != null) {
            line.alarm.cancel(false);
        }
        if (line.waiters.isEmpty()) {
            lines.remove(key);
        } else if (line.nextDue != null) {
            Duration until = Duration.between(clock.instant(), line.nextDue);
            line.alarm =
                    threads.schedule(() -> serve(key, line), TimeUnit.NANOSECONDS.convert(until), TimeUnit.NANOSECONDS);
        }
    }

    private void serve(Key key, Line line) {
        Waiter waiter = next(line);
        if (waiter == null) {
            return;
        }
        try {
            Consignment taken = Leasing.take(transactions, clock, waiter.request());
            if (!served(key, line, taken.isEmpty() ? waiter : null, taken.nextDue())) {
                waiter.worker().answerIfThere(taken.view(), () -> handBack(waiter, taken));
            }
        } catch (RuntimeException failure) {
            served(key, line, null, null);
            waiter.worker().refuse(failure);
        }
    }

    private synchronized @Nullable Waiter next(Line line) {
        if (line.serving || line.waiters.isEmpty()) {
            return null;
        }
        line.serving = true;
        line.nextDue = null;
        waiting--;
        return line.waiters.pop();
    }

    /** Answers whether the waiter, who got nothing, is back in the line. */
    private synchronized boolean served(Key key, Line line, @Nullable Waiter unserved, @Nullable Instant nextDue) {
        boolean waitsOn = unserved != null && !closed && unserved.until() - System.nanoTime() > 0;
        if (waitsOn) {
            line.waiters.push(requireNonNull(unserved));
            waiting++;
        }
        line.serving = false;
        line.nextDue = Stream.of(line.nextDue, nextDue)
                .filter(Objects::nonNull)
                .min(Instant::compareTo)
                .orElse(null);
        settle(key, line);
        return waitsOn;
    }

    private void handBack(Waiter waiter, Consignment taken) {
        try {
            leases.handBack(waiter.request().tenant(), taken.tickets());
        } catch (RuntimeException failure) {
            LOG.log(Level.WARNING, "A worker hung up, and its jobs wait for their leases to run out", failure);
        }
    }

    /** Sends the waiting workers away with nothing, so that they ask another node. */
    @Override
    public void close() {
        List<Waiter> left = new ArrayList<>();
        synchronized (this) {
            closed = true;
            lines.values().forEach(line -> {
                left.addAll(line.waiters);
                line.waiters.clear();
            });
        }
        doorbell.close();
        threads.shutdownNow();
        left.forEach(waiter -> waiter.worker().answer(Consignment.EMPTY.view()));
    }
}

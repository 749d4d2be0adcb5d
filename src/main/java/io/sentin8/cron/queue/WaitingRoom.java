package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.job.DueJobs;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Transactions;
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
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Hands out leases, and keeps the workers who wait for one. A waiting worker holds no thread and no connection, and
 * the database is asked only when the {@link Doorbell} says that its queue has a job.
 */
public final class WaitingRoom implements AutoCloseable {

    private static final int MAX_WAITING = 10_000;
    /** Each may wait for a lock, or for a worker who reads slowly. */
    private static final int SERVERS = 64;

    private record Key(Environment environment, QueueName queue) {}

    private static final class Waiter {
        final LeaseRequest request;
        final Worker worker;
        final long until;

        @Nullable
        Future<?> timeout;

        Waiter(LeaseRequest request, Worker worker) {
            this.request = request;
            this.worker = worker;
            this.until = System.nanoTime() + request.patience().toNanos();
        }
    }

    /** One queue's waiters. The newest is served first, as the least likely to have hung up. */
    private static final class Line {
        final Deque<Waiter> waiters = new ArrayDeque<>();

        boolean serving;

        @Nullable
        Instant nextDue;

        @Nullable
        Future<?> alarm;
    }

    private final Lessor lessor;
    private final InstantSource clock;
    private final Undelivered undelivered;
    private final Doorbell doorbell;
    private final Map<Key, Line> lines = new HashMap<>();
    private final ThreadFactory threads = new DefaultThreadFactory("cron-waiting-room", true);
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, threads);
    private final ThreadPoolExecutor servers =
            new ThreadPoolExecutor(SERVERS, SERVERS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), threads);
    private int waiting;
    private boolean closed;

    public WaitingRoom(Transactions transactions, Database database, DatabaseLogin login, InstantSource clock) {
        undelivered = new Undelivered(new Leases(transactions));
        lessor = new Lessor(transactions, clock, undelivered);
        this.clock = clock;

        doorbell = new Doorbell(login, database, clock, this::hasWaiters, this::ring);
        timer.setRemoveOnCancelPolicy(true);
        servers.allowCoreThreadTimeOut(true);
    }

    /** Returns at once. The worker gets its answer now, or within {@code wait_ms}. */
    public void lease(Access access, String queue, Fields body, Worker worker) {
        LeaseRequest request = LeaseRequest.from(access, queue, body);
        Key key = new Key(access.environment(), request.queue());
        boolean mayWait = !request.patience().isZero();
        Consignment taken = mayWait && isKnownEmpty(key) ? Consignment.EMPTY : lessor.take(request);
        if (!taken.isEmpty() || !mayWait) {
            deliver(request, worker, taken);
        } else {
            join(key, new Waiter(request, worker));
        }
    }

    /** The schedules whose jobs cannot be leased. */
    public SetAside setAside() {
        return lessor.setAside();
    }

    /** Others wait there, and they would have been given whatever was due. */
    private synchronized boolean isKnownEmpty(Key key) {
        Line line = lines.get(key);
        return line != null && !line.serving;
    }

    private synchronized boolean hasWaiters() {
        return waiting > 0;
    }

    private synchronized void join(Key key, Waiter waiter) {
        if (closed || waiting >= MAX_WAITING) {
            throw Problem.unavailable("This node takes no more waiting workers; try again shortly", null);
        }
        boolean first = !lines.containsKey(key);
        lines.computeIfAbsent(key, absent -> new Line()).waiters.push(waiter);
        waiting++;
        waiter.timeout = after(Duration.ofNanos(waiter.until - System.nanoTime()), () -> giveUp(key, waiter));
        doorbell.keepListening();
        if (first) { // nobody was there to hear of a job that came since the worker looked
            ring(new DueJobs(key.environment(), key.queue(), clock.instant()));
        }
    }

    private Future<?> after(Duration wait, Runnable work) {
        return timer.schedule(() -> servers.execute(work), TimeUnit.NANOSECONDS.convert(wait), TimeUnit.NANOSECONDS);
    }

    private void giveUp(Key key, Waiter waiter) {
        if (leave(key, waiter)) {
            waiter.worker.answer(Consignment.EMPTY.view());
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
            lines.remove(key, line);
        } else if (line.nextDue != null) {
            line.alarm = after(Duration.between(clock.instant(), line.nextDue), () -> serve(key, line));
        }
    }

    private void serve(Key key, Line line) {
        Waiter waiter = next(line);
        if (waiter == null) {
            return;
        }
        Consignment taken;
        try {
            taken = lessor.take(waiter.request);
        } catch (RuntimeException failure) {
            served(key, line, waiter, false, null);
            waiter.worker.refuse(failure);
            return;
        }
        if (!served(key, line, waiter, taken.isEmpty(), taken.nextDue())) {
            deliver(waiter.request, waiter.worker, taken);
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

    /** Answers whether the waiter is back in the line. */
    private synchronized boolean served(
            Key key, Line line, Waiter waiter, boolean gotNothing, @Nullable Instant nextDue) {
        boolean waitsOn = gotNothing && !closed && waiter.until - System.nanoTime() > 0;
        if (waitsOn) {
            line.waiters.push(waiter);
            waiting++;
        } else {
            requireNonNull(waiter.timeout).cancel(false);
        }
        line.serving = false;
        line.nextDue = Stream.of(line.nextDue, nextDue)
                .filter(Objects::nonNull)
                .min(Instant::compareTo)
                .orElse(null);
        settle(key, line);
        return waitsOn;
    }

    private void deliver(LeaseRequest request, Worker worker, Consignment taken) {
        List<Ticket> tickets = taken.tickets();
        if (taken.isEmpty()) {
            worker.answer(taken.view());
        } else {
            worker.answerIfThere(taken.view(), () -> undelivered.handBack(request.tenant(), tickets));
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
        undelivered.close();
        timer.shutdownNow();
        servers.shutdown();
        left.forEach(waiter -> waiter.worker.answer(Consignment.EMPTY.view()));
    }
}

package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.job.QueueNotice;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.DuePoll;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.tenant.Access;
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
 * the database is asked only when the {@link QueueListener} says that its queue has a job.
 */
public final class WaitingWorkers implements AutoCloseable {

    private static final int MAX_WAITING = 10_000;
    /** Each may wait for a lock, or for a worker who reads slowly. */
    private static final int SERVERS = 64;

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

    private final WorkerResults results;
    private final JobFetcher fetcher;
    private final InstantSource clock;
    private final Undelivered undelivered;
    private final QueueListener listener;
    private final Map<Due.Work, Line> lines = new HashMap<>();
    private final ThreadFactory threads = new DefaultThreadFactory("cron-waiting-workers", true);
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, threads);
    private final ThreadPoolExecutor servers =
            new ThreadPoolExecutor(SERVERS, SERVERS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), threads);
    private int waiting;
    private boolean closed;
    private volatile long lastLease = System.nanoTime();

    public WaitingWorkers(Transactions transactions, Database database, DatabaseLogin login, InstantSource clock) {
        results = new WorkerResults(transactions);
        undelivered = new Undelivered(results);
        fetcher = new JobFetcher(transactions, clock, undelivered);
        this.clock = clock;

        listener = new QueueListener(login, new DuePoll(database, clock), this::hasWorkers, this::hear);
        timer.setRemoveOnCancelPolicy(true);
        servers.allowCoreThreadTimeOut(true);
    }

    /** Returns at once. The worker gets its answer now, or within {@code wait_ms}. */
    public void lease(Access access, String queue, Fields body, Worker worker) {
        LeaseRequest asked = LeaseRequest.from(access, queue, body);
        LeaseRequest request = asked.afterCompleting(results.completeOrName(asked.tenant(), asked.finished()));
        Due.Work key = request.work();
        lastLease = System.nanoTime();
        listener.keepListening(); // also a worker that does not wait must find what other nodes have made due
        boolean mayWait = !request.patience().isZero();
        FetchedJobs taken = mayWait && isKnownEmpty(key) ? FetchedJobs.EMPTY : fetcher.take(request);
        if (!taken.isEmpty() || !mayWait) {
            deliver(request, worker, taken);
        } else {
            join(key, new Waiter(request, worker));
        }
    }

    /** Hears of this node's own commits. Waiting workers are woken by the notification, as for any other node's. */
    public void noteDue(Due.News news) {
        QueueNotice.among(news.all()).forEach(fetcher::noteDue);
    }

    private void hear(QueueNotice jobs) {
        fetcher.noteDue(jobs);
        wake(jobs);
    }

    /** The schedules whose jobs cannot be leased. */
    public SetAside setAside() {
        return fetcher.setAside();
    }

    /** Others wait there, and they would have been given whatever was due. */
    private synchronized boolean isKnownEmpty(Due.Work key) {
        Line line = lines.get(key);
        return line != null && !line.serving;
    }

    private synchronized boolean hasWorkers() {
        return waiting > 0 || System.nanoTime() - lastLease < TimeUnit.MINUTES.toNanos(1);
    }

    private synchronized void join(Due.Work key, Waiter waiter) {
        if (closed || waiting >= MAX_WAITING) {
            throw Problem.unavailable("This node takes no more waiting workers; try again shortly", null);
        }
        boolean first = !lines.containsKey(key);
        lines.computeIfAbsent(key, absent -> new Line()).waiters.push(waiter);
        waiting++;
        waiter.timeout = after(Duration.ofNanos(waiter.until - System.nanoTime()), () -> giveUp(key, waiter));
        if (first) { // nobody was there to hear of a job that came since the worker looked
            wake(new QueueNotice(key.environment(), waiter.request.queue(), clock.instant()));
        }
    }

    private Future<?> after(Duration wait, Runnable work) {
        return timer.schedule(() -> servers.execute(work), TimeUnit.NANOSECONDS.convert(wait), TimeUnit.NANOSECONDS);
    }

    private void giveUp(Due.Work key, Waiter waiter) {
        if (leave(key, waiter)) {
            waiter.worker.answer(waiter.request.reply(FetchedJobs.EMPTY));
        }
    }

    /** False if the waiter is being served, or has been. */
    private synchronized boolean leave(Due.Work key, Waiter waiter) {
        Line line = lines.get(key);
        if (line == null || !line.waiters.removeLastOccurrence(waiter)) {
            return false;
        }
        waiting--;
        settle(key, line);
        return true;
    }

    private synchronized void wake(QueueNotice jobs) {
        Due.Work key = jobs.work();
        Line line = lines.get(key);
        if (line != null && (line.nextDue == null || !jobs.dueAt().isAfter(line.nextDue))) {
            line.nextDue = jobs.dueAt();
            settle(key, line);
        }
    }

    /** Sets the line's alarm, or drops a line that is empty. */
    private void settle(Due.Work key, Line line) {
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

    private void serve(Due.Work key, Line line) {
        Waiter waiter = next(line);
        if (waiter == null) {
            return;
        }
        FetchedJobs taken;
        try {
            taken = fetcher.take(waiter.request);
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
            Due.Work key, Line line, Waiter waiter, boolean gotNothing, @Nullable Instant nextDue) {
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

    private void deliver(LeaseRequest request, Worker worker, FetchedJobs taken) {
        List<HeldLease> leases = taken.leases();
        if (taken.isEmpty()) {
            worker.answer(request.reply(taken));
        } else {
            worker.answerIfThere(request.reply(taken), () -> undelivered.handBack(request.tenant(), leases));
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
        listener.close();
        undelivered.close();
        timer.shutdownNow();
        servers.shutdown();
        left.forEach(waiter -> waiter.worker.answer(waiter.request.reply(FetchedJobs.EMPTY)));
    }
}

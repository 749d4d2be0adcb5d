package io.sentin8.cron.db;

import io.sentin8.cron.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Where transactions wait for a pool's connections. Each holds one of the server's threads meanwhile, and probes need
 * those too. So a long queue may wait only while it moves, which it does not behind a locked table.
 */
final class ConnectionQueue {
    private static final int ALWAYS_WAITING = 64;
    private static final long STANDSTILL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Semaphore free;
    private final Duration patience;
    private final AtomicInteger waiting = new AtomicInteger();
    private volatile long lastMove = System.nanoTime();

    ConnectionQueue(int connections, Duration patience) {
        this.free = new Semaphore(connections, true);
        this.patience = patience;
    }

    <T> T inTurn(Supplier<T> transaction) {
        if (!awaitTurn()) {
            throw Problem.unavailable("The database is not available or is busy; try again shortly", null);
        }
        try {
            return transaction.get();
        } finally {
            lastMove = System.nanoTime();
            free.release();
        }
    }

    private boolean awaitTurn() {
        long end = System.nanoTime() + patience.toNanos();
        long longestStep = waiting.incrementAndGet() > ALWAYS_WAITING ? STANDSTILL_NANOS : patience.toNanos();
        try {
            while (!free.tryAcquire(Math.min(longestStep, end - System.nanoTime()), TimeUnit.NANOSECONDS)) {
                if (end - System.nanoTime() <= 0 || System.nanoTime() - lastMove >= STANDSTILL_NANOS) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting.decrementAndGet();
        }
    }
}

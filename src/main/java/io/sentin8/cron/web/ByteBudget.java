package io.sentin8.cron.web;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Bytes that tenants share. One that holds some already gets no more than half of what the others leave, so there is
 * room for the next to come.
 */
final class ByteBudget {
    /** Each holds one of the server's threads. */
    private static final int MOST_WAITING_EACH = 32;

    private final long total;
    private final Map<Object, Long> held = new HashMap<>();
    private final Map<Object, Long> waiting = new HashMap<>();
    private long used;

    ByteBudget(long total) {
        this.total = total;
    }

    /** False if no room came in time. */
    synchronized boolean tryTake(Object tenant, long bytes, Duration patience) {
        long end = System.nanoTime() + patience.toNanos();
        long place = add(waiting, tenant, 1);
        try {
            while (!fits(tenant, bytes)) {
                if (place > MOST_WAITING_EACH || end - System.nanoTime() <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            add(waiting, tenant, -1);
        }
        take(tenant, bytes);
        return true;
    }

    private boolean fits(Object tenant, long bytes) {
        long own = held.getOrDefault(tenant, 0L);
        long left = total - (used - own);
        return own + bytes <= (own == 0 ? left : left / 2);
    }

    /** Whether they fit or not. */
    synchronized void take(Object tenant, long bytes) {
        add(held, tenant, bytes);
        used += bytes;
    }

    synchronized void giveBack(Object tenant, long bytes) {
        take(tenant, -bytes);
        notifyAll();
    }

    private static long add(Map<Object, Long> sums, Object tenant, long more) {
        long sum = sums.getOrDefault(tenant, 0L) + more;
        sums.compute(tenant, (key, old) -> sum == 0 ? null : sum);
        return sum;
    }
}

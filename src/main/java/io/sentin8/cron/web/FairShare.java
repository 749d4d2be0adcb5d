package io.sentin8.cron.web;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Bytes or threads that tenants share. One that holds some already gets no more than half of what the others leave, so there is
 * room for the next to come.
 */
final class FairShare {
    /** Each holds one of the server's threads. */
    private static final int MOST_WAITING_EACH = 32;

    private final long total;
    private final Map<Object, Long> held = new HashMap<>();
    private final Map<Object, Long> waiting = new HashMap<>();
    private long used;

    FairShare(long total) {
        this.total = total;
    }

    /** False if no room came in time. */
    synchronized boolean tryTake(Object tenant, long amount, Duration patience) {
        long end = System.nanoTime() + patience.toNanos();
        long place = add(waiting, tenant, 1);
        try {
            while (!fits(tenant, amount)) {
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
        take(tenant, amount);
        return true;
    }

    private boolean fits(Object tenant, long amount) {
        long own = held.getOrDefault(tenant, 0L);
        long left = total - (used - own);
        return own + amount <= (own == 0 ? left : left / 2);
    }

    /** Whether they fit or not. */
    synchronized void take(Object tenant, long amount) {
        add(held, tenant, amount);
        used += amount;
    }

    synchronized void giveBack(Object tenant, long amount) {
        take(tenant, -amount);
        notifyAll();
    }

    private static long add(Map<Object, Long> sums, Object tenant, long more) {
        long sum = sums.getOrDefault(tenant, 0L) + more;
        sums.compute(tenant, (key, old) -> sum == 0 ? null : sum);
        return sum;
    }
}

package io.sentin8.cron.firing;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The attempts that wait for a connection to one host. Many targets may share a host, as when each environment has its
 * own for the same service, and together they would open thousands of connections at once.
 */
final class HostQueue<T> {
    private final Queue<T> waiting = new ArrayDeque<>();
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger ended = new AtomicInteger();
    private long window;
    private int allowed;

    /** How many windows in a row have passed with few answers. */
    private int slowWindows;

    void add(T attempt) {
        waiting.add(attempt);
    }

    /** The attempt that has waited longest, if one does. */
    @Nullable
    T peek() {
        return waiting.peek();
    }

    /** Whether the first may be sent now. If so, {@link #callEnded} must follow. */
    boolean tryToCall(long nanos) {
        long current = nanos / Tuning.PERMIT_WINDOW.toNanos();
        if (current != window || allowed == 0) {
            window = current;
            int answered = ended.getAndSet(0);
            slowWindows = answered >= Tuning.BUSY_HOST ? 0 : slowWindows + 1;
            boolean quick = answered >= Tuning.QUICK_HOST * calls.get();
            allowed = Tuning.HOST_GROWTH_PER_WINDOW + (quick ? 0 : calls.get());
        }
        return calls.get() < allowed && calls.incrementAndGet() > 0;
    }

    T remove() {
        return waiting.remove();
    }

    void callEnded() {
        calls.decrementAndGet();
        ended.incrementAndGet();
    }

    /** Whether many wait, and will soon have left. A host that hangs or is slow takes its own time, and nobody waits for it. */
    boolean isWorkingOffABacklog() {
        return waiting.size() > Tuning.BATCH && slowWindows <= Tuning.SLOW_WINDOWS;
    }

    boolean isIdle() {
        return waiting.isEmpty() && calls.get() == 0;
    }
}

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
    /** The record of answers loses one in so many with each window. */
    private static final int FADE = 100;

    private final Queue<T> waiting = new ArrayDeque<>();
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger ended = new AtomicInteger();
    private long window;
    private int allowed;

    /** How many windows in a row have passed with few answers. */
    private int slowWindows;

    /** The most answers in a window. It fades, so that now and then more calls are tried. */
    private int mostAnswered;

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
            allowed = allowedAfter(ended.getAndSet(0), calls.get());
        }
        return calls.get() < allowed && calls.incrementAndGet() > 0;
    }

    /**
     * A slow host needs more calls at once. One that is overloaded looks the same, but more would only slow it further. So a busy
     * host gets more only while that brings more answers.
     */
    private int allowedAfter(int answered, int underWay) {
        boolean busy = answered >= Tuning.BUSY_HOST;
        boolean gains = answered > mostAnswered;
        slowWindows = busy ? 0 : slowWindows + 1;
        mostAnswered = Math.max(answered, mostAnswered - mostAnswered / FADE);
        if (answered >= Tuning.QUICK_HOST * underWay) {
            return Tuning.HOST_GROWTH_PER_WINDOW;
        }
        return busy && !gains
                ? Math.max(underWay, Tuning.HOST_GROWTH_PER_WINDOW)
                : underWay + Tuning.HOST_GROWTH_PER_WINDOW;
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

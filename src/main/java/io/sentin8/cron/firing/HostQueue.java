package io.sentin8.cron.firing;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The attempts that wait for a connection to one host. Many targets may share a host, as when each environment has its
 * own for the same service, and together they would open thousands of connections at once.
 */
final class HostQueue {
    private final Queue<StartedAttempt> waiting = new ArrayDeque<>();
    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger ended = new AtomicInteger();
    private long window;
    private int allowed;

    void add(StartedAttempt attempt) {
        waiting.add(attempt);
    }

    /** The attempt that has waited longest, if one does. */
    @Nullable
    StartedAttempt peek() {
        return waiting.peek();
    }

    /** Whether the first may be sent now. If so, {@link #callEnded} must follow. */
    boolean tryToCall(long nanos) {
        long current = nanos / Tuning.PERMIT_WINDOW.toNanos();
        if (current != window || allowed == 0) {
            window = current;
            boolean quick = ended.getAndSet(0) >= Tuning.QUICK_HOST * calls.get();
            allowed = Tuning.HOST_GROWTH_PER_WINDOW + (quick ? 0 : calls.get());
        }
        return calls.get() < allowed && calls.incrementAndGet() > 0;
    }

    StartedAttempt remove() {
        return waiting.remove();
    }

    void callEnded() {
        calls.decrementAndGet();
        ended.incrementAndGet();
    }

    int waiting() {
        return waiting.size();
    }

    boolean isIdle() {
        return waiting.isEmpty() && calls.get() == 0;
    }
}

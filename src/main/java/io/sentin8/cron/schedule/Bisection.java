package io.sentin8.cron.schedule;

import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.RowKey;
import java.util.Set;

/**
 * Keeps one bad schedule from stopping the others. A transaction that fails is tried again at half the size, until the
 * schedule that fails alone is found and {@linkplain SetAside set aside}.
 */
public final class Bisection {
    /** What a failure says of the transaction's schedules. */
    public enum Verdict {
        /** None of them is to blame, so the failure is the caller's to throw. */
        NONE,
        ONE_OF_THEM,
        /** There was only one, which is now set aside. */
        THIS_ONE
    }

    private final SetAside setAside;
    private final int most;
    private volatile int size;

    public Bisection(SetAside setAside, int most) {
        this.setAside = setAside;
        this.most = most;
        this.size = most;
    }

    /** How many schedules the next transaction may take on. */
    public int size() {
        return size;
    }

    public void succeeded(Set<RowKey> locked) {
        setAside.succeeded(locked);
        size = Math.min(most, 2 * size);
    }

    public Verdict failed(Set<RowKey> locked, Throwable failure) {
        // Also after an outage, which a transaction causes itself if it takes too long.
        size = Math.max(1, Math.min(size, locked.size()) / 2);
        if (Problem.isOutage(failure) || locked.isEmpty()) {
            return Verdict.NONE;
        }
        if (locked.size() > 1) {
            return Verdict.ONE_OF_THEM;
        }
        setAside.blame(locked.iterator().next(), failure);
        return Verdict.THIS_ONE;
    }
}

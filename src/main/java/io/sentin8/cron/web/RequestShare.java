package io.sentin8.cron.web;

import io.sentin8.cron.problem.Problem;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * What one request holds of the node: a thread while its body arrives, and memory for a large body or reply. Bytes on
 * the wire are counted apart from those being worked on, so a slow client keeps nobody from being served.
 */
public final class RequestShare {
    /** Less goes uncounted. The server's threads bound how many such requests there are. */
    static final int FREE_BYTES = 64 << 10;

    private static final FairShare ON_THE_WIRE = new FairShare(96 << 20);

    /** Working on a body takes several times its size. */
    private static final FairShare AT_WORK = new FairShare(32 << 20);

    /** Of the server's 200. A body that has arrived takes no time to read, so it is slow clients who use these up. */
    private static final FairShare READING_THREADS = new FairShare(96);

    private static final int LEAST_AT_WORK = 1 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Object tenant;
    private Runnable release = () -> {};

    /** Requests of equal tenants have one share. */
    public RequestShare(Object tenant) {
        this.tenant = tenant;
    }

    byte[] onReadingThread(Supplier<byte[]> read) {
        if (!READING_THREADS.tryTake(tenant, 1, Duration.ofSeconds(1))) {
            throw Problem.unavailable("This node is waiting for too many slow uploads; try again shortly", null);
        }
        try {
            return read.get();
        } finally {
            READING_THREADS.giveBack(tenant, 1);
        }
    }

    void holdArrivingBody(int bytes) {
        hold(ON_THE_WIRE, bytes, PATIENCE);
    }

    void holdBodyAtWork(int bytes) {
        hold(AT_WORK, Math.max(LEAST_AT_WORK, bytes), PATIENCE);
    }

    /** A reply is in memory already, so it does not wait. One that tells of a change is never refused. */
    public void holdReply(int bytes, boolean mayRefuse) {
        release();
        if (bytes > FREE_BYTES && mayRefuse) {
            hold(ON_THE_WIRE, bytes, Duration.ZERO);
        } else if (bytes > FREE_BYTES) {
            ON_THE_WIRE.take(tenant, bytes);
            release = () -> ON_THE_WIRE.giveBack(tenant, bytes);
        }
    }

    /** In place of what it held before. */
    private void hold(FairShare budget, int bytes, Duration patience) {
        if (!budget.tryTake(tenant, bytes, patience)) {
            throw Problem.unavailable(
                    "This node has too many large requests and replies under way; try again shortly", null);
        }
        release();
        release = () -> budget.giveBack(tenant, bytes);
    }

    public void release() {
        release.run();
        release = () -> {};
    }
}

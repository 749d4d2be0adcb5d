package io.sentin8.cron.queue;

import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Tenant;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;

/** Hands back jobs that were leased and never reached their worker, and keeps trying while the database is away. */
final class Undelivered implements AutoCloseable {
    private static final Logger LOG = System.getLogger(Undelivered.class.getName());

    /** A second apart. */
    private static final int TRIES = 60;

    private final WorkerResults results;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, new DefaultThreadFactory("cron-undelivered", true), new ThreadPoolExecutor.DiscardPolicy());

    Undelivered(WorkerResults results) {
        this.results = results;
    }

    void handBack(Tenant tenant, List<HeldLease> leases) {
        if (!leases.isEmpty()) {
            handBack(tenant, leases, TRIES);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // each try reports its own failure
    private void handBack(Tenant tenant, List<HeldLease> leases, int tries) {
        try {
            results.handBack(tenant, leases);
        } catch (RuntimeException failure) {
            if (tries > 1 && Problem.isOutage(failure)) {
                timer.schedule(() -> handBack(tenant, leases, tries - 1), 1, TimeUnit.SECONDS);
            } else {
                LOG.log(
                        Level.WARNING,
                        "Jobs did not reach their worker, and wait for their leases to run out",
                        failure);
            }
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}

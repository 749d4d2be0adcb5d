package io.sentin8.cron.boot;

import io.sentin8.cron.problem.Problem;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.ejb.Lock;
import jakarta.ejb.LockType;
import jakarta.ejb.Schedule;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.inject.Inject;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Runs the engine on the server's executor. Its timer sets the clock, and restarts a loop whose thread was lost. */
@Singleton
@Startup
@Lock(LockType.READ)
@TransactionManagement(TransactionManagementType.BEAN)
public class Ticker {
    private static final Logger LOG = System.getLogger(Ticker.class.getName());

    @Resource
    ManagedExecutorService executor;

    @Inject
    Node node;

    @PostConstruct
    void start() {
        node.keepRunning(executor);
        executor.execute(() -> surviving(node::followZoneRules));
    }

    @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
    void watch() {
        surviving(() -> {
            node.keepRunning(executor);
            node.synchroniseClock();
        });
    }

    @Schedule(hour = "*", minute = "*", second = "13/15", persistent = false)
    void storeActivity() {
        surviving(node::storeActivity);
    }

    @Schedule(hour = "*", minute = "*", second = "2/5", persistent = false)
    void endStuckSessions() {
        surviving(node::endStuckSessions);
    }

    /** Not on the minute, when most schedules fire. */
    @Schedule(hour = "*", minute = "2/5", second = "20", persistent = false)
    void tidy() {
        executor.execute(() -> surviving(node::followZoneRules));
        if (node.settings().ticker()) {
            executor.execute(() -> surviving(node::removeExpired));
        }
    }

    /** The server removes a timer whose method keeps throwing. */
    private void surviving(Runnable work) {
        try {
            if (!node.isClosed()) {
                work.run();
            }
        } catch (RuntimeException failure) {
            LOG.log(Problem.isOutage(failure) ? Level.DEBUG : Level.WARNING, "A timer's work failed", failure);
        }
    }
}

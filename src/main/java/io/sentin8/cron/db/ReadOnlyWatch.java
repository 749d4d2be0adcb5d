package io.sentin8.cron.db;

import com.zaxxer.hikari.HikariPoolMXBean;
import io.sentin8.cron.background.Loop;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;

/**
 * Has a pool replace its connections each second for as long as they are read-only. Another server may take the writes
 * by now, and a session that began under ALTER DATABASE or ALTER ROLE stays read-only when the setting is gone.
 */
final class ReadOnlyWatch implements AutoCloseable {
    private static final Duration EVERY = Duration.ofSeconds(1);

    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("cron-read-only-watch", true));
    private final AtomicInteger roundsToReplace = new AtomicInteger();

    /** Two rounds, since the first may come before the pool has taken the new connection in. */
    void noteReadOnlyConnection() {
        roundsToReplace.set(2);
    }

    void start(HikariPoolMXBean pool, Supplier<Database.State> state) {
        new Loop("watch for read-only connections", () -> {
                    if (roundsToReplace.getAndUpdate(rounds -> Math.max(0, rounds - 1)) > 0
                            || state.get() == Database.State.READ_ONLY) {
                        pool.softEvictConnections();
                    }
                    return EVERY;
                })
                .keepRunning(thread);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}

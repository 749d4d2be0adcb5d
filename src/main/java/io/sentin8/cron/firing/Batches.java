package io.sentin8.cron.firing;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.problem.Problem;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Runs the engine's transactions, and keeps one bad schedule from stopping the others: a batch that fails is tried
 * again at half the size, until the schedule that fails alone is found and set aside for a while.
 */
final class Batches {
    private static final Logger LOG = System.getLogger(Batches.class.getName());
    private static final int LARGEST = 500;
    private static final Duration SET_ASIDE = Duration.ofSeconds(10);

    private final Database database;
    private final InstantSource clock;
    private final Results results;
    private final Map<UUID, Instant> setAside = new ConcurrentHashMap<>();
    private volatile int size = LARGEST;

    Batches(Database database, InstantSource clock, Results results) {
        this.database = database;
        this.clock = clock;
        this.results = results;
    }

    /** How many schedules the next transaction may take on. */
    int size() {
        return size;
    }

    Set<UUID> setAside() {
        Instant now = clock.instant();
        setAside.values().removeIf(now::isAfter);
        return setAside.keySet();
    }

    /** Answers the batch, committed or failed. A failure that no schedule can be blamed for is thrown. */
    Batch run(Consumer<Batch> work) {
        Batch batch = new Batch(clock, results, Set.copyOf(setAside()), size);
        try {
            database.inTransaction(session -> batch.perform(session, work));
        } catch (RuntimeException failure) {
            batch.undo();
            // Also after an outage, which a batch causes itself if it takes longer than a transaction may.
            size = Math.max(1, Math.min(size, batch.locked().size()) / 2);
            if (Problem.isOutage(failure) || batch.locked().isEmpty()) {
                throw failure;
            }
            blameIfAlone(batch, failure);
            return batch;
        }
        results.stored(batch.recorded());
        size = Math.min(LARGEST, 2 * size);
        return batch;
    }

    private void blameIfAlone(Batch batch, RuntimeException failure) {
        Set<UUID> suspects = batch.locked();
        if (suspects.size() == 1) {
            UUID culprit = suspects.iterator().next();
            setAside.put(culprit, clock.instant().plus(SET_ASIDE));
            batch.blame();
            LOG.log(Level.ERROR, "Schedule " + culprit + " cannot be advanced; it is tried again in 10 s", failure);
        }
    }
}

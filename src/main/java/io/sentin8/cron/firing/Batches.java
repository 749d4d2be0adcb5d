package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Scope;
import java.time.InstantSource;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs the engine's transactions, and keeps one bad schedule from stopping the others: a batch that fails is tried
 * again at half the size, until the schedule that fails alone is found and set aside for a while.
 */
final class Batches {

    private final Database database;
    private final InstantSource clock;
    private final Results results;
    private final SetAside setAside;
    private volatile int size = Tuning.BATCH;

    Batches(Database database, InstantSource clock, Results results) {
        this.database = database;
        this.clock = clock;
        this.results = results;
        this.setAside = new SetAside(clock);
    }

    /** How many schedules the next transaction may take on. */
    int size() {
        return size;
    }

    SetAside setAside() {
        return setAside;
    }

    /** Answers the batch, committed or failed. A failure that no schedule can be blamed for is thrown. */
    Batch run(Set<Environment> environments, Consumer<Batch> work) {
        Batch batch = new Batch(results, setAside.now(), size);
        try {
            database.inTransaction(session -> batch.perform(new Scope(session, environments, clock), work));
        } catch (RuntimeException | Error failure) {
            if (Problem.isOutage(failure)) {
                // The commit may have gone through and its reply been lost. Then these hand its jobs back at once.
                results.expect(batch.started());
                batch.started().forEach(attempt -> results.add(attempt.result(new Outcome.Unsent(), clock.instant())));
            }
            batch.undo();
            // Also after an outage, which a batch causes itself if it takes longer than a transaction may.
            size = Math.max(1, Math.min(size, batch.locked().size()) / 2);
            if (Problem.isOutage(failure) || batch.locked().isEmpty()) {
                throw failure;
            }
            if (setAside.blameIfAlone(batch.locked(), failure)) {
                batch.blame();
            }
            return batch;
        }
        setAside.succeeded(batch.locked());
        results.stored(batch.recorded());
        size = Math.min(Tuning.BATCH, 2 * size);
        return batch;
    }
}

package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Bisection;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Scope;
import java.time.InstantSource;
import java.util.Set;
import java.util.function.Consumer;

/** Runs the engine's transactions, and undoes in memory what one that fails has begun. */
final class Batches {

    private final Database database;
    private final InstantSource clock;
    private final Results results;
    private final SetAside setAside;
    private final Bisection bisection;

    Batches(Database database, InstantSource clock, Results results) {
        this.database = database;
        this.clock = clock;
        this.results = results;
        this.setAside = new SetAside(clock);
        this.bisection = new Bisection(setAside, Tuning.BATCH);
    }

    /** How many schedules the next transaction may take on. */
    int size() {
        return bisection.size();
    }

    SetAside setAside() {
        return setAside;
    }

    /** Answers the batch, committed or failed. A failure that no schedule can be blamed for is thrown. */
    Batch run(Set<Environment> environments, Consumer<Batch> work) {
        Batch batch = new Batch(results, setAside.now(), size());
        try {
            database.inTransaction(session -> batch.perform(new Scope(session, environments, clock), work));
        } catch (RuntimeException | Error failure) {
            if (Problem.isOutage(failure)) {
                // The commit may have gone through and its reply been lost. Then these hand its jobs back at once.
                results.expect(batch.started());
                batch.started().forEach(attempt -> results.add(attempt.result(new Outcome.Unsent(), clock.instant())));
            }
            batch.undo();
            Bisection.Verdict verdict = bisection.failed(batch.locked(), failure);
            if (verdict == Bisection.Verdict.NONE) {
                throw failure;
            }
            if (verdict == Bisection.Verdict.THIS_ONE) {
                batch.blame();
            }
            return batch;
        }
        bisection.succeeded(batch.locked());
        results.stored(batch.recorded());

        return batch;
    }
}

package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One transaction of the engine, for the tick or the recorder. It remembers what it did, for after the commit or the failure. */
final class Batch {
    private final Results results;
    private final Set<UUID> setAside;
    private final int size;
    private final long began = System.nanoTime();
    private final Set<RowKey> locked = new HashSet<>();
    private final List<Result> recorded = new ArrayList<>();
    private final List<StartedAttempt> started = new ArrayList<>();
    private final List<Permits.Permit> permits = new ArrayList<>();
    private @Nullable Scope scope;
    private int enqueued;
    private int errors;
    private boolean failed;

    Batch(Results results, Set<UUID> setAside, int size) {
        this.results = results;
        this.setAside = setAside;
        this.size = size;
    }

    Batch perform(Scope open, Consumer<Batch> work) {
        scope = open;
        work.accept(this);
        return this;
    }

    Scope scope() {
        return requireNonNull(scope);
    }

    /** Has the batch count as one of the tick's, for the metrics. */
    void countAsTick() {
        scope().sql().report(new Ticked(began));
    }

    /** Reads schedules that it has locked. Any results that this node holds for them are stored first, so no overlap is false. */
    LockedSchedules openAndRecordResults(List<RowKey> keys) {
        locked.addAll(keys);
        LockedSchedules schedules = LockedSchedules.open(scope(), keys);
        List<Result> held =
                results.of(schedules.all().stream().map(LockedSchedule::id).toList());
        if (!held.isEmpty()) {
            Recorder.record(scope(), schedules, held);
            recorded.addAll(held);
        }
        return schedules;
    }

    void took(Permits.Permit permit) {
        permits.add(permit);
    }

    void started(StartedAttempt attempt) {
        started.add(attempt);
    }

    void enqueued(int jobs) {
        enqueued += jobs;
    }

    /** Nothing of a transaction that did not commit is sent. */
    void undo() {
        permits.forEach(Permits.Permit::giveBack);
        started.clear();
        enqueued = 0;
        failed = true;
    }

    void blame() {
        errors++;
    }

    /** How many schedules it may take on. */
    int size() {
        return size;
    }

    /** The schedules that it must leave alone. */
    Set<UUID> setAside() {
        return setAside;
    }

    boolean failed() {
        return failed;
    }

    Set<RowKey> locked() {
        return locked;
    }

    List<Result> recorded() {
        return recorded;
    }

    List<StartedAttempt> started() {
        return started;
    }

    int enqueued() {
        return enqueued;
    }

    int errors() {
        return errors;
    }
}

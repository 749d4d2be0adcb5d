package io.sentin8.cron.firing;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Stores the results of calls, in batches. */
final class Recorder {
    /** How long a result waits for others to share its transaction. */
    private static final Duration GATHER = Duration.ofMillis(20);

    /** How long a result may wait while the tick is busy sending. Well within a lease's margin. */
    static final Duration GIVE_WAY = Duration.ofMillis(2_500);

    private static final Duration IDLE = Duration.ofSeconds(1);

    private static final String LOCK_SCHEDULES =
            ScheduleLocks.tryingEach("select id, id as schedule_id from unnest(?::uuid[]) id");

    private final Results results;
    private final Batches batches;
    private final Consumer<List<Agenda.Entry>> onWaiting;

    Recorder(Database database, InstantSource clock, Results results, Consumer<List<Agenda.Entry>> onWaiting) {
        this.results = results;
        this.batches = new Batches(database, clock, results);
        this.onWaiting = onWaiting;
    }

    /** Stores a batch if one is ripe, and answers how long the caller may then sleep. */
    synchronized Duration step(boolean sendingComesFirst) {
        List<Result> oldest = oldest(1);
        if (oldest.isEmpty()) {
            return IDLE;
        }
        Duration waited = Duration.ofNanos(System.nanoTime() - oldest.get(0).arrived());
        Duration patience = results.isHalfFull()
                ? Duration.ZERO
                : sendingComesFirst && !results.holdsPressing() ? GIVE_WAY : GATHER;
        if (waited.compareTo(patience) < 0) {
            return Collections.min(List.of(GATHER, patience.minus(waited)));
        }
        return storeBatch().recorded().isEmpty() ? Duration.ofMillis(2) : Duration.ZERO;
    }

    synchronized Batch storeBatch() {
        Map<Environment, List<UUID>> schedules = oldest(batches.size()).stream()
                .collect(Collectors.groupingBy(
                        Result::environment, Collectors.mapping(Result::scheduleId, Collectors.toList())));
        Batch batch = batches.run(open -> schedules.forEach((environment, ids) -> {
            Tx tx = open.enter(environment);
            open.open(
                    tx,
                    open.tryLocks(tx, LOCK_SCHEDULES, ids.size(), SqlArray.ids(ids))
                            .values());
        }));
        onWaiting.accept(batch.leftWaiting());
        return batch;
    }

    synchronized Set<UUID> setAside() {
        return batches.setAside();
    }

    private List<Result> oldest(int count) {
        Set<UUID> setAside = batches.setAside();
        return results.oldest(count, id -> !setAside.contains(id));
    }
}

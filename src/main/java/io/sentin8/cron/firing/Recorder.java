package io.sentin8.cron.firing;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Stores the results of calls, in batches. */
final class Recorder {
    /** How long a result waits for others to share its transaction. */
    private static final Duration GATHER = Duration.ofMillis(20);

    /** How long a result may wait while the tick is busy sending. Well within a lease's margin. */
    static final Duration GIVE_WAY = Duration.ofMillis(2_500);

    private static final Duration IDLE = Duration.ofSeconds(1);

    private static final long LONGEST_ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final String LOCK_SCHEDULES =
            ScheduleLocks.tryingEach("select id, id as schedule_id from unnest(?::uuid[]) id");

    private final Results results;
    private final Batches batches;
    private final Consumer<List<Agenda.Entry>> onWaiting;

    /** Schedules that others held in this round. It passes them by, so that the results behind theirs get their turn. */
    private final Set<UUID> busy = new HashSet<>();

    private long roundBegan = System.nanoTime();

    Recorder(Database database, InstantSource clock, Results results, Consumer<List<Agenda.Entry>> onWaiting) {
        this.results = results;
        this.batches = new Batches(database, clock, results);
        this.onWaiting = onWaiting;
    }

    /** Stores a batch if one is ripe, and answers how long the caller may then sleep. */
    synchronized Duration step(boolean sendingComesFirst) {
        List<Result> oldest = oldest(1, Set.of());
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
        int size = batches.size();
        List<Result> wanted = oldest(size, busy);
        Map<Environment, List<UUID>> schedules = wanted.stream()
                .collect(Collectors.groupingBy(
                        Result::environment, Collectors.mapping(Result::scheduleId, Collectors.toList())));
        Batch batch = batches.run(open -> schedules.forEach((environment, ids) -> {
            Tx tx = open.enter(environment);
            open.open(
                    tx,
                    open.tryLocks(tx, LOCK_SCHEDULES, ids.size(), SqlArray.ids(ids))
                            .values());
        }));
        if (wanted.size() < size || System.nanoTime() - roundBegan > LONGEST_ROUND_NANOS) {
            busy.clear();
            roundBegan = System.nanoTime();
        } else {
            wanted.stream()
                    .map(Result::scheduleId)
                    .filter(id -> !batch.locked().containsKey(id))
                    .forEach(busy::add);
        }
        onWaiting.accept(batch.leftWaiting());
        return batch;
    }

    SetAside setAside() {
        return batches.setAside();
    }

    private List<Result> oldest(int count, Set<UUID> passedBy) {
        Set<UUID> setAside = batches.setAside().now();
        return results.oldest(count, id -> !setAside.contains(id) && !passedBy.contains(id));
    }
}

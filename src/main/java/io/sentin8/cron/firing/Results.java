package io.sentin8.cron.firing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * The results that this node holds. Each stays until a transaction that stored it has committed, so none is lost to
 * an outage. The tick too stores those of any schedule that it locks, before it judges an overlap.
 */
final class Results {
    /** Past this weight no call starts until some are stored. */
    private static final int LIMIT = 60_000;

    private final Map<UUID, List<Result>> bySchedule = new LinkedHashMap<>();
    private final Set<UUID> expected = new HashSet<>();
    private int weight;
    private int urgent;
    private long lastProgress = System.nanoTime();

    synchronized void expect(List<StartedAttempt> attempts) {
        attempts.forEach(attempt -> expected.add(attempt.leaseToken()));
    }

    /** Answers whether it is the only one held, or the only urgent one. */
    synchronized boolean add(Result result) {
        bySchedule
                .computeIfAbsent(result.job().scheduleId(), id -> new ArrayList<>(1))
                .add(result);
        lastProgress = weight == 0 ? System.nanoTime() : lastProgress;
        weight += result.weight();
        urgent += result.urgent() ? 1 : 0;
        return weight == result.weight() || (result.urgent() && urgent == 1);
    }

    synchronized List<Result> of(Collection<UUID> scheduleIds) {
        return scheduleIds.stream()
                .flatMap(id -> bySchedule.getOrDefault(id, List.of()).stream())
                .toList();
    }

    /** One result of each of the schedules that have waited longest. */
    synchronized List<Result> oldest(int count, Predicate<UUID> wanted) {
        return bySchedule.entrySet().stream()
                .filter(held -> wanted.test(held.getKey()))
                .limit(count)
                .map(held -> held.getValue().get(0))
                .toList();
    }

    synchronized void stored(List<Result> results) {
        for (Result result : results) {
            List<Result> held = bySchedule.get(result.job().scheduleId());
            if (held != null && expected.remove(result.leaseToken())) {
                held.remove(result);
                lastProgress = System.nanoTime();
                weight -= result.weight();
                urgent -= result.urgent() ? 1 : 0;
                if (held.isEmpty()) {
                    bySchedule.remove(result.job().scheduleId());
                }
            }
        }
    }

    synchronized int schedules() {
        return bySchedule.size();
    }

    synchronized boolean holdsAny() {
        return weight > 0;
    }

    synchronized boolean holdsUrgent() {
        return urgent > 0;
    }

    synchronized boolean isFull() {
        return weight >= LIMIT;
    }

    /** Being full is usual in a burst of failures, but only while results are being stored. */
    synchronized boolean isStuckFor(Duration time) {
        return isFull() && System.nanoTime() - lastProgress > time.toNanos();
    }

    synchronized boolean isHalfFull() {
        return weight >= LIMIT / 2;
    }

    /** Whether the attempt is still under way, or its result unstored. */
    synchronized boolean awaits(UUID leaseToken) {
        return expected.contains(leaseToken);
    }

    synchronized boolean awaitsNone() {
        return expected.isEmpty();
    }
}

package io.sentin8.cron.firing;

import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Works through what is due a batch at a time, taking turns between environments. Two threads may do so at once, so
 * that in a burst one batch is worked out while the database writes another.
 */
final class Tick {
    /** Each costs a few round trips, and no call of the batch leaves before all are done. */
    private static final int ENVIRONMENTS_PER_BATCH = 24;

    /** A claim begins this long before its first slot is due, and takes the slots of twice as long. */
    private static final Duration LEAD = LockedSchedule.FURTHEST_AHEAD.dividedBy(2);

    private static final Duration WHILE_RESULTS_PILE_UP = Duration.ofMillis(10);

    private static final Duration TIDY_EVERY = Duration.ofSeconds(1);

    private final InstantSource clock;
    private final Permits permits;
    private final Results results;
    private final Consumer<List<Flight>> dispatch;
    private final Runnable onBacklog;
    private final Agenda agenda = new Agenda();
    private final Queue<Agenda.Entry> news = new ConcurrentLinkedQueue<>();
    private final Consumer<Environment> afterResume;
    private long nextTidy = System.nanoTime();

    Tick(
            InstantSource clock,
            Permits permits,
            Results results,
            Consumer<List<Flight>> dispatch,
            Consumer<Environment> afterResume,
            Runnable onBacklog) {
        this.clock = clock;
        this.permits = permits;
        this.results = results;
        this.dispatch = dispatch;
        this.afterResume = afterResume;
        this.onBacklog = onBacklog;
    }

    void noteDue(List<Agenda.Entry> entries) {
        news.addAll(entries);
    }

    /** Runs one batch if anything is due, and answers how long the caller may then sleep. */
    Duration step(Batches batches) {
        runBatch(batches, clock.instant(), LEAD);
        return untilNext();
    }

    private synchronized Duration untilNext() {
        if (System.nanoTime() - nextTidy >= 0) {
            agenda.tidy(clock.instant());
            permits.forgetIdle(clock.instant());
            nextTidy = System.nanoTime() + TIDY_EVERY.toNanos();
        }
        return results.isFull()
                ? WHILE_RESULTS_PILE_UP
                : agenda.untilNext(clock.instant(), TIDY_EVERY, LEAD, this::blockedFor);
    }

    synchronized void endRests() {
        agenda.endRests();
    }

    /** Empty if nothing that was due by the instant can be done now. */
    Optional<Batch> runBatch(Batches batches, Instant until, Duration lead) {
        Map<Environment, List<Agenda.Entry>> taken = take(until, lead);
        if (taken.isEmpty()) {
            return Optional.empty();
        }
        Map<Chore, Turn.Done> done = new HashMap<>();
        Batch batch = null;
        try {
            batch = batches.run(
                    open -> takeTurns(open, taken, until, until.plus(lead).plus(lead), done));
            dispatch.accept(batch.flights());
            noteDue(batch.leftWaiting());
            return Optional.of(batch);
        } finally {
            putBack(taken, batch == null || batch.failed() ? Map.of() : done);
        }
    }

    private synchronized Map<Environment, List<Agenda.Entry>> take(Instant until, Duration lead) {
        readNews();
        Map<Environment, List<Agenda.Entry>> taken = new LinkedHashMap<>();
        for (Chore chore : results.isFull() ? List.<Chore>of() : agenda.due(until, lead, this::blockedFor)) {
            if (taken.size() == ENVIRONMENTS_PER_BATCH && !taken.containsKey(chore.environment())) {
                continue;
            }
            taken.computeIfAbsent(chore.environment(), first -> new ArrayList<>())
                    .add(agenda.take(chore));
        }
        if (!taken.isEmpty() && untilNext().isZero()) {
            onBacklog.run();
        }
        return taken;
    }

    private synchronized void putBack(Map<Environment, List<Agenda.Entry>> taken, Map<Chore, Turn.Done> done) {
        Instant now = clock.instant();
        taken.values().stream().flatMap(List::stream).forEach(entry -> {
            Chore chore = entry.chore();
            Turn.Done outcome = done.get(chore);
            if (outcome == null) {
                agenda.add(entry);
            } else {
                agenda.served(chore, outcome, now);
                if (chore.kind() == Chore.Kind.RESUME) {
                    afterResume.accept(chore.environment());
                }
            }
        });
        readNews();
    }

    private void readNews() {
        Stream.generate(news::poll).takeWhile(Objects::nonNull).forEach(agenda::add);
    }

    /** Each environment has an equal share of the batch, and its chores of that. Those that do not fit come up again. */
    private void takeTurns(
            Batch batch,
            Map<Environment, List<Agenda.Entry>> due,
            Instant until,
            Instant horizon,
            Map<Chore, Turn.Done> done) {
        batch.countAsTick();
        int share = Math.max(1, batch.size() / due.size());
        due.forEach((environment, entries) -> {
            Turn turn = new Turn(batch, permits, batch.enter(environment), until, horizon);
            entries.stream()
                    .limit(Math.max(
                            0, Math.min(share, batch.size() - batch.locked().size())))
                    .forEachOrdered(entry ->
                            done.put(entry.chore(), turn.perform(entry.chore(), Math.max(1, share / entries.size()))));
        });
    }

    private Duration blockedFor(Chore chore) {
        return chore.kind() == Chore.Kind.START
                ? permits.await(chore.environment(), chore.target(), clock.instant())
                : Duration.ZERO;
    }
}

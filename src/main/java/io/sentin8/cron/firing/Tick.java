package io.sentin8.cron.firing;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works through what is due a batch at a time, taking turns between environments. */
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
    private final Batches batches;
    private final Agenda agenda = new Agenda();
    private final Queue<Agenda.Entry> news = new ConcurrentLinkedQueue<>();
    private final Consumer<Environment> afterResume;
    private long nextTidy = System.nanoTime();

    Tick(
            Database database,
            InstantSource clock,
            Permits permits,
            Results results,
            Consumer<List<Flight>> dispatch,
            Consumer<Environment> afterResume) {
        this.clock = clock;
        this.permits = permits;
        this.results = results;
        this.dispatch = dispatch;
        this.afterResume = afterResume;
        this.batches = new Batches(database, clock, results);
    }

    void noteDue(List<Agenda.Entry> entries) {
        news.addAll(entries);
    }

    /** Runs one batch if anything is due, and answers how long the caller may then sleep. */
    synchronized Duration step() {
        runBatch(clock.instant(), LEAD);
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
    synchronized Optional<Batch> runBatch(Instant until, Duration lead) {
        Stream.generate(news::poll).takeWhile(Objects::nonNull).forEach(agenda::add);
        List<Chore> due = results.isFull() ? List.of() : agenda.due(until, lead, this::blockedFor);
        if (due.isEmpty()) {
            return Optional.empty();
        }
        Map<Environment, List<Chore>> byEnvironment = due.stream()
                .collect(Collectors.groupingBy(Chore::environment, LinkedHashMap::new, Collectors.toList()));
        Map<Chore, Turn.Done> done = new HashMap<>();
        Batch batch = batches.run(
                open -> takeTurns(open, byEnvironment, until, until.plus(lead).plus(lead), done));
        if (!batch.failed()) {
            dispatch.accept(batch.flights());
            Instant now = clock.instant();
            done.forEach((chore, outcome) -> agenda.served(chore, outcome, now));
            batch.leftWaiting().forEach(agenda::add);
            done.keySet().stream()
                    .filter(chore -> chore.kind() == Chore.Kind.RESUME)
                    .forEach(chore -> afterResume.accept(chore.environment()));
        }
        return Optional.of(batch);
    }

    private void takeTurns(
            Batch batch,
            Map<Environment, List<Chore>> due,
            Instant until,
            Instant horizon,
            Map<Chore, Turn.Done> done) {
        int share = Math.max(1, batches.size() / Math.min(due.size(), ENVIRONMENTS_PER_BATCH));
        due.entrySet().stream()
                .limit(ENVIRONMENTS_PER_BATCH)
                .takeWhile(chores -> batch.locked().size() < batches.size())
                .forEachOrdered(chores -> {
                    Turn turn = new Turn(batch, permits, batch.enter(chores.getKey()), until, horizon);
                    for (Chore chore : chores.getValue()) {
                        int room =
                                Math.min(share, batches.size() - batch.locked().size());
                        if (room > 0) {
                            done.put(chore, turn.perform(chore, room));
                        }
                    }
                });
    }

    private Duration blockedFor(Chore chore) {
        return chore.kind() == Chore.Kind.START
                ? permits.await(chore.environment(), chore.target(), clock.instant())
                : Duration.ZERO;
    }
}

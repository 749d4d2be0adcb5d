package io.sentin8.cron.firing;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds what is due, and works through it a batch at a time, taking turns between environments. */
final class Tick {
    /** Each costs a few round trips, and no call of the batch leaves before all are done. */
    private static final int ENVIRONMENTS_PER_BATCH = 24;

    private static final Duration WHILE_RESULTS_PILE_UP = Duration.ofMillis(10);

    private final Database database;
    private final InstantSource clock;
    private final Duration surveyEvery;
    private final Permits permits;
    private final Results results;
    private final Consumer<List<Flight>> dispatch;
    private final Batches batches;
    private final Agenda agenda = new Agenda();
    private final Set<Environment> changed = ConcurrentHashMap.newKeySet();
    private final Queue<Agenda.Entry> news = new ConcurrentLinkedQueue<>();
    private long nextSurvey = System.nanoTime();

    Tick(
            Database database,
            InstantSource clock,
            Duration surveyEvery,
            Permits permits,
            Results results,
            Consumer<List<Flight>> dispatch) {
        this.database = database;
        this.clock = clock;
        this.surveyEvery = surveyEvery;
        this.permits = permits;
        this.results = results;
        this.dispatch = dispatch;
        this.batches = new Batches(database, clock, results);
    }

    /** Has the environment looked at again before the next batch. Changes on other nodes wait for the next survey. */
    void noteChange(Environment environment) {
        changed.add(environment);
    }

    void noteDue(List<Agenda.Entry> entries) {
        news.addAll(entries);
    }

    /** Runs one batch if anything is due, and answers how long the caller may then sleep. */
    synchronized Duration step() {
        if (System.nanoTime() - nextSurvey >= 0) {
            survey();
        }
        runBatch(clock.instant());
        if (!changed.isEmpty()) {
            return Duration.ZERO;
        }
        if (results.isFull()) {
            return WHILE_RESULTS_PILE_UP;
        }
        Duration untilSurvey = Duration.ofNanos(nextSurvey - System.nanoTime());
        return agenda.untilNext(clock.instant(), untilSurvey, this::blockedFor);
    }

    synchronized void survey() {
        changed.clear();
        agenda.replaceAll(database.inTransaction(Agenda::surveyAll));
        permits.forgetIdle(clock.instant());
        nextSurvey = System.nanoTime() + surveyEvery.toNanos();
    }

    /** Empty if nothing that was due by the instant can be done now. */
    synchronized Optional<Batch> runBatch(Instant until) {
        catchUp();
        List<Chore> due = results.isFull() ? List.of() : agenda.due(until, this::blockedFor);
        if (due.isEmpty()) {
            return Optional.empty();
        }
        Map<Environment, List<Chore>> byEnvironment = due.stream()
                .collect(Collectors.groupingBy(Chore::environment, LinkedHashMap::new, Collectors.toList()));
        Map<Chore, Turn.Done> done = new HashMap<>();
        Batch batch = batches.run(open -> takeTurns(open, byEnvironment, until, done));
        if (!batch.failed()) {
            dispatch.accept(batch.flights());
            done.forEach(agenda::served);
            batch.leftWaiting().forEach(agenda::add);
            done.keySet().stream().filter(chore -> chore.kind() == Chore.Kind.RESUME).forEach(chore -> noteChange(chore.environment()));
        }
        return Optional.of(batch);
    }

    private void takeTurns(Batch batch, Map<Environment, List<Chore>> due, Instant until, Map<Chore, Turn.Done> done) {
        int share = Math.max(1, batches.size() / Math.min(due.size(), ENVIRONMENTS_PER_BATCH));
        due.entrySet().stream()
                .limit(ENVIRONMENTS_PER_BATCH)
                .takeWhile(chores -> batch.locked().size() < batches.size())
                .forEachOrdered(chores -> {
                    Turn turn = new Turn(batch, permits, batch.enter(chores.getKey()), until);
                    for (Chore chore : chores.getValue()) {
                        int room = Math.min(share, batches.size() - batch.locked().size());
                        if (room > 0) {
                            done.put(chore, turn.perform(chore, room));
                        }
                    }
                });
    }

    /** Takes in what requests and the recorder have done since the last batch. */
    private void catchUp() {
        Stream.generate(news::poll).takeWhile(Objects::nonNull).forEach(agenda::add);
        List<Environment> environments = List.copyOf(changed);
        if (!environments.isEmpty()) {
            environments.forEach(changed::remove);
            database.inTransaction(session -> environments.stream().flatMap(environment -> Agenda.survey(session, environment).stream()).toList())
                    .forEach(agenda::add);
        }
    }

    private Duration blockedFor(Chore chore) {
        return chore.kind() == Chore.Kind.START
                ? permits.await(chore.environment(), chore.target(), clock.instant())
                : Duration.ZERO;
    }
}

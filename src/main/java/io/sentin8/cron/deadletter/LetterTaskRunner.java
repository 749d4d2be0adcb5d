package io.sentin8.cron.deadletter;

import io.sentin8.cron.background.Independently;
import io.sentin8.cron.background.Loop;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Carries on the tasks of every environment, a batch at a time. Any number of nodes may, since a batch locks its task. */
public final class LetterTaskRunner {
    private static final Duration IDLE = Duration.ofSeconds(2);
    private static final Duration FIRST_REST = Duration.ofMillis(20);

    private static final String DUE = "select * from cron.due_letter_tasks()";
    private static final String LOCK =
            "select * from cron.letter_task where env = cron.env() and id = ? and due_at <= ? for update skip locked";
    private static final String ADVANCE =
            "update cron.letter_task set done = done + ?, reached = ?, another_round = ?, status = ?, due_at = ? where env = cron.env() and id = ?";

    private enum Progress {
        MOVED_LETTERS,
        PASSED_SCHEDULES,
        NONE
    }

    private record Due(Environment environment, UUID id, Instant at) {}

    /** A task that finds no room is left alone for a growing while. The end is a {@link System#nanoTime()}. */
    private record Rest(long end, Duration length) {}

    private final Map<UUID, Rest> rests = new HashMap<>();
    private final Database database;
    private final Transactions transactions;
    private final InstantSource clock;
    private final Loop loop = new Loop("runner of tasks on dead letters", this::step);

    public LetterTaskRunner(Database database, Transactions transactions, InstantSource clock) {
        this.database = database;
        this.transactions = transactions;
        this.clock = clock;
    }

    public void keepRunning(Executor executor) {
        loop.keepRunning(executor);
    }

    public void wake() {
        loop.wake();
    }

    public void stop() {
        loop.stop();
    }

    /** Gives each due task a batch, and answers how long the caller may then sleep: as long as that took, at least. */
    public synchronized Duration step() {
        long began = System.nanoTime();

        List<Due> tasks = database.inTransaction(session -> session.query(
                DUE, row -> new Due(new Environment(row.text("env")), row.id("id"), row.instant("due_at"))));
        rests.keySet().retainAll(tasks.stream().map(Due::id).toList());
        Map<Due, Duration> waits = tasks.stream().collect(Collectors.toMap(due -> due, this::waitFor));
        Independently.forEach(
                tasks.stream()
                        .filter(due -> Duration.ZERO.equals(waits.get(due)))
                        .toList(),
                this::advance);
        Duration sleep = waits.values().stream().reduce(IDLE, BinaryOperator.minBy(Duration::compareTo));
        return Collections.max(List.of(sleep, Duration.ofNanos(System.nanoTime() - began)));
    }

    private Duration waitFor(Due due) {
        Rest rest = rests.get(due.id());
        return Collections.max(List.of(
                Duration.ZERO,
                Duration.between(clock.instant(), due.at()),
                Duration.ofNanos(rest == null ? 0 : rest.end() - System.nanoTime())));
    }

    private void advance(Due due) {
        Progress progress = transactions.write(
                Tenant.engine(due.environment()),
                engine -> engine.sql()
                        .first(LOCK, LetterTask::from, due.id(), engine.now())
                        .map(task -> advance(engine.as(new Tenant(due.environment(), task.actor())), task))
                        .orElse(Progress.NONE));
        if (progress == Progress.MOVED_LETTERS) {
            rests.remove(due.id());

        } else if (progress == Progress.NONE) {
            Rest last = rests.get(due.id());
            Duration length = last == null
                    ? FIRST_REST
                    : Collections.min(List.of(IDLE, last.length().multipliedBy(2)));
            rests.put(due.id(), new Rest(System.nanoTime() + length.toNanos(), length));
        }
    }

    private static Progress advance(Tx tx, LetterTask task) {
        Instant began = tx.now();
        LetterBatch.Result batch = new LetterBatch(tx, task).run();
        boolean leftSome = task.anotherRound() || batch.leftSome();
        boolean finished = batch.reached() == null && !leftSome;
        Instant next = task.ratePerSecond() == null
                ? began
                : began.plusNanos(
                        (long) (1e9 * batch.done() / task.ratePerSecond().doubleValue()));
        tx.sql()
                .execute(
                        ADVANCE,
                        batch.done(),
                        batch.reached(),
                        batch.reached() != null && leftSome,
                        finished ? LetterTask.Status.FINISHED : LetterTask.Status.RUNNING,
                        finished ? null : next,
                        task.id());
        if (batch.done() > 0) {
            return Progress.MOVED_LETTERS;
        }
        return batch.reached() == null || batch.reached().equals(task.reached())
                ? Progress.NONE
                : Progress.PASSED_SCHEDULES;
    }
}

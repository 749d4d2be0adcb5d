package io.sentin8.cron.deadletter;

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
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Executor;

/** Carries on the tasks of every environment, a batch at a time. Any number of nodes may, since a batch locks its task. */
public final class LetterTaskRunner {
    private static final Duration IDLE = Duration.ofSeconds(2);
    private static final Duration WHEN_NOTHING_COULD_GO = Duration.ofMillis(50);

    private static final String DUE = "select * from cron.due_letter_tasks()";
    private static final String LOCK =
            "select * from cron.letter_task where id = ? and due_at <= ? for update skip locked";
    private static final String ADVANCE =
            "update cron.letter_task set done = done + ?, reached = ?, another_round = ?, status = ?, due_at = ? where id = ?";

    private record Due(Environment environment, UUID id, Instant at) {}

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
    public Duration step() {
        long began = System.nanoTime();
        Duration sleep = IDLE;
        RuntimeException failure = null;
        for (Due due : database.inTransaction(session -> session.query(
                DUE, row -> new Due(new Environment(row.text("env")), row.id("id"), row.instant("due_at"))))) {
            try {
                Duration wait =
                        due.at().isAfter(clock.instant()) ? Duration.between(clock.instant(), due.at()) : advance(due);
                sleep = wait.compareTo(sleep) < 0 ? wait : sleep;
            } catch (RuntimeException ofOneTask) {
                failure = ofOneTask;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return Collections.max(List.of(sleep, Duration.ofNanos(System.nanoTime() - began)));
    }

    private Duration advance(Due due) {
        return transactions.write(
                Tenant.engine(due.environment()),
                engine -> engine.sql()
                        .first(LOCK, LetterTask::from, due.id(), engine.now())
                        .map(task -> advance(
                                Tx.enter(engine.sql(), new Tenant(due.environment(), task.actor()), clock), task))
                        .orElse(WHEN_NOTHING_COULD_GO));
    }

    private static Duration advance(Tx tx, LetterTask task) {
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
        return batch.done() == 0 && (batch.leftSome() || Objects.equals(batch.reached(), task.reached()))
                ? WHEN_NOTHING_COULD_GO
                : Duration.between(tx.now(), next);
    }
}

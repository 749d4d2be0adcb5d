package io.sentin8.cron.schedule;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.RowAddress;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code cron.schedule_state}: all that firing changes about a schedule.
 *
 * @param generation of its {@link Lanes}
 * @param idle whether it is known to have no open job
 * @param stamp changes whenever the schedule's own row does
 * @param dueAt when the tick must next look at it: its next fire or, while it is paused, its resume
 */
public record StateRow(
        RowKey key,
        long generation,
        boolean idle,
        long stamp,
        boolean paused,
        @Nullable Instant dueAt,
        Progress progress,
        Deadline deadline) {
    /** The row of {@code new.env} and {@code new.id}, from {@code new.generation} on. Its newest version is last in the index. */
    static final String CURRENT = "(select " + RowAddress.COLUMN + """
            , * from cron.schedule_state where env = new.env and id = new.id and generation >= new.generation
            order by generation desc limit 1)""";

    /** A row to write, with the generation and the address at which it was read. */
    record Change(
            StateRow row, long generationBefore, @Nullable RowAddress address, Instant now) {}

    private static final Columns<Change> STATE = new Columns<Change>()
            .bigint("generation", change -> change.row.generation)
            .flag("idle", change -> change.row.idle)
            .bigint("stamp", change -> change.row.stamp)
            .flag("paused", change -> change.row.paused)
            .instant("due_at", change -> change.row.dueAt)
            .instant("wake_at", change -> Due.wakeAt(change.row.attentionAt(), change.now))
            .instant("next_slot", change -> change.row.progress.nextSlot())
            .instant("last_slot", change -> change.row.progress.lastSlot())
            .instant("last_run_at", change -> change.row.progress.lastRunAt())
            .instant("last_success_at", change -> change.row.progress.lastSuccessAt())
            .integer("retry_count", change -> change.row.progress.retryCount())
            .all(Deadline.COLUMNS, change -> change.row.deadline);

    private static final BatchStatement<Change> INSERT =
            RowKey.<Change>columns(change -> change.row.key).all(STATE).inserting("cron.schedule_state");

    private static final BatchStatement<Change> UPDATE_IF_UNCHANGED = RowKey.<Change>columns(change -> change.row.key)
            .bigint("was_generation", Change::generationBefore)
            .address(Change::address)
            .all(STATE)
            .updating(
                    "cron.schedule_state",
                    "old.env = new.env and old.id = new.id and old.generation = new.was_generation",
                    STATE.assignments());

    static StateRow from(RowKey key, Row row) {
        return new StateRow(
                key,
                row.bigint("generation"),
                row.flag("idle"),
                row.bigint("stamp"),
                row.flag("paused"),
                row.instantOrNull("due_at"),
                Progress.from(row),
                Deadline.from(row));
    }

    /** Random, since after a restore a count could come round again while a node still has the old rules. */
    static long newStamp() {
        return ThreadLocalRandom.current().nextLong();
    }

    static @Nullable Instant dueAt(UUID id, Rules rules, @Nullable Pause pause, Progress progress) {
        if (pause != null) {
            return pause.resumeAt();
        }
        return progress.nextSlot() == null ? null : rules.fireTime(id, progress.nextSlot());
    }

    public static void insert(Tx tx, List<Schedule> created) {
        Instant now = tx.now();
        store(
                tx,
                INSERT,
                created.stream()
                        .map(schedule -> new Change(first(schedule), 0, null, now))
                        .toList());
    }

    private static StateRow first(Schedule schedule) {
        return new StateRow(
                schedule.key(),
                0,
                true,
                newStamp(),
                schedule.pause() != null,
                schedule.dueAt(),
                schedule.progress(),
                Deadline.NONE);
    }

    static void update(Scope scope, List<Change> changes) {
        store(scope, UPDATE_IF_UNCHANGED, changes);
    }

    private static void store(Scope scope, BatchStatement<Change> statement, List<Change> changes) {
        statement.run(scope.sql(), changes);
        Due.News news = new Due.News();
        for (Change change : changes) {
            StateRow row = change.row;
            news.add(row.key.environment(), row.paused ? Due.Kind.RESUME : Due.Kind.CLAIM, "", row.dueAt);
            news.add(row.key.environment(), Due.Kind.DEADLINE, "", row.deadline.at());
        }
        scope.sql().report(news);
    }

    private @Nullable Instant attentionAt() {
        Instant deadlineAt = deadline.at();
        return dueAt == null || (deadlineAt != null && deadlineAt.isBefore(dueAt)) ? deadlineAt : dueAt;
    }
}

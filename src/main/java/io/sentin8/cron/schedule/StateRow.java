package io.sentin8.cron.schedule;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of {@code cron.schedule_state}: a schedule's progress, and when the tick must next look at it. */
record StateRow(UUID id, boolean paused, @Nullable Instant dueAt, Progress progress) {
    private static final Columns<StateRow> STATE = new Columns<StateRow>()
            .flag("paused", StateRow::paused)
            .instant("due_at", StateRow::dueAt)
            .instant("next_slot", row -> row.progress.nextSlot())
            .instant("last_slot", row -> row.progress.lastSlot())
            .instant("last_run_at", row -> row.progress.lastRunAt())
            .instant("last_success_at", row -> row.progress.lastSuccessAt())
            .integer("retry_count", row -> row.progress.retryCount());

    private static final Columns<StateRow> WITH_ID =
            new Columns<StateRow>().id("id", StateRow::id).all(STATE);

    static final BatchStatement<StateRow> INSERT =
            WITH_ID.into("insert into cron.schedule_state (:columns) select * from :new");

    static final BatchStatement<StateRow> UPDATE =
            WITH_ID.updating("cron.schedule_state", "id = new.id", STATE.assignments());

    static StateRow of(UUID id, Rules rules, @Nullable Pause pause, Progress progress) {
        Instant nextFire = progress.nextSlot() == null ? null : rules.fireTime(id, progress.nextSlot());
        return new StateRow(id, pause != null, pause == null ? nextFire : pause.resumeAt(), progress);
    }
}

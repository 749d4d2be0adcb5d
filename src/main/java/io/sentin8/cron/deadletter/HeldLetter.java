package io.sentin8.cron.deadletter;

import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.job.DeadLetter;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.job.Origin;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A dead letter that is still there now that its schedule's lock is held, with all that a replay needs. */
record HeldLetter(DeadLetter letter, Origin failed) {
    private static final String LETTERS = """
            select letter.* from unnest(?::uuid[]) wanted(id),
            lateral (select * from cron.dead_letter where env = cron.env() and id = wanted.id limit 1) letter""";

    private static final BatchQuery<DeadLetter> THEIR_JOBS = new Columns<DeadLetter>()
            .id("id", DeadLetter::jobId)
            .lookingUp(
                    "select " + Origin.COLUMNS + " from cron.ended_job where env = cron.env() and id = new.id limit 1");

    private static final BatchStatement<HeldLetter> DELETE = new Columns<HeldLetter>()
            .id("id", held -> held.letter.id())
            .deleting("cron.dead_letter", "env = cron.env() and id = new.id");

    /** A letter with the job that takes its place; none if it is discarded. */
    record Decision(HeldLetter held, @Nullable OpenJob successor) {}

    static List<HeldLetter> read(Tx tx, List<UUID> ids) {
        List<DeadLetter> letters = tx.sql().entities(DeadLetter.class, new Sql(LETTERS, List.of(SqlArray.ids(ids))));
        return THEIR_JOBS.run(
                tx.sql(), letters, (letter, row) -> new HeldLetter(letter, Origin.from(tx.environment(), row)));
    }

    Decision republish(LockedSchedules locked, Instant now) {
        LockedSchedule schedule = locked.get(letter.scheduleId());
        if (schedule.status() == ScheduleStatus.DELETED) {
            throw Problem.conflict("The job's schedule is deleted, so it cannot run again; discard the dead letter");
        }
        return new Decision(this, schedule.admit(new OpenJob(failed.replay(now), letter.payload(), now, null)));
    }

    Decision discard() {
        return new Decision(this, null);
    }

    /** Stores the new jobs and removes the letters, each with its event and its entry in the journal. */
    static void save(Tx tx, LockedSchedules locked, List<Decision> decisions) {
        List<AuditEntry> entries = new ArrayList<>();
        for (Decision decision : decisions) {
            DeadLetter letter = decision.held.letter;
            Job job = decision.successor == null ? null : decision.successor.snapshot();
            EventType type = job == null ? EventType.DLQ_DISCARDED : EventType.DLQ_REPUBLISHED;
            locked.outbox()
                    .add(
                            type,
                            tx.key(letter.scheduleId()),
                            letter.event(job == null ? letter.view() : job.eventFields()));
            entries.add(new AuditEntry(
                    type.label(), letter.id(), letter.scheduleId(), letter.view(), job == null ? null : job.view()));
        }
        DELETE.run(tx.sql(), decisions.stream().map(Decision::held).toList());
        locked.save();
        Journal.record(tx, entries);
    }
}

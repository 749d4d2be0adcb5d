package io.sentin8.cron.deadletter;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.job.Origin;
import io.sentin8.cron.job.StoredPayload;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Ledger;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.ScheduleStatus;
import io.sentin8.cron.tenant.Tx;
import jakarta.ws.rs.DELETE;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A dead letter that is still there now that its schedule's lock is held, with all that a replay needs. */
record HeldLetter(DeadLetter letter, Origin failed, StoredPayload payload) {
    private static final String READ = "select letter.*, job.* from unnest(?::uuid[]) wanted(id),"
            + " lateral (select id as letter_id, job_id, target, reason, created_at, " + StoredPayload.COLUMNS
            + " from cron.dead_letter where id = wanted.id limit 1) letter,"
            + " lateral (select " + Origin.COLUMNS + " from cron.ended_job where id = letter.job_id limit 1) job";

    private static final BatchStatement<HeldLetter> DELETE =
            new Columns<HeldLetter>().id("id", held -> held.letter.id()).deleting("cron.dead_letter", "id = new.id");

    /** A letter with the job that takes its place; none if it is discarded. */
    record Decision(HeldLetter held, @Nullable OpenJob successor) {}

    static List<HeldLetter> read(Tx tx, List<UUID> ids) {
        return tx.sql()
                .query(
                        READ,
                        row -> new HeldLetter(
                                new DeadLetter(row),
                                Origin.from(row),
                                StoredPayload.from(row, StoredPayload.Table.DEAD_LETTER, row.id("letter_id"))),
                        SqlArray.ids(ids),
                        StoredPayload.mostCarried(ids.size()));
    }

    Decision republish(Ledger ledger) {
        LockedSchedule schedule = ledger.schedule(letter.scheduleId());
        if (schedule.status() == ScheduleStatus.DELETED) {
            throw Problem.conflict("The job's schedule is deleted, so it cannot run again; discard the dead letter");
        }
        Instant now = ledger.tx().now();
        return new Decision(this, schedule.admit(new OpenJob(failed.replay(now), payload, now, null)));
    }

    Decision discard() {
        return new Decision(this, null);
    }

    /** Stores the new jobs and removes the letters, each with its event and its entry in the journal. */
    static void save(Ledger ledger, List<Decision> decisions) {
        Tx tx = ledger.tx();
        List<AuditEntry> entries = new ArrayList<>();
        for (Decision decision : decisions) {
            DeadLetter letter = decision.held.letter;
            OpenJob job = decision.successor;
            EventType type = job == null ? EventType.DLQ_DISCARDED : EventType.DLQ_REPUBLISHED;
            JsonObject data =
                    job == null ? decision.held.payload.addedTo(letter.view(tx.environment()), tx) : job.eventData(tx);
            ledger.outbox().add(type, letter.scheduleId(), data.put("dead_letter_id", letter.id()));
            entries.add(new AuditEntry(
                    type.label(),
                    letter.id(),
                    letter.scheduleId(),
                    letter.view(tx.environment()),
                    job == null ? null : job.snapshot().view(tx.environment())));
        }
        ledger.save(); // while the letters are still there for the jobs to copy their payloads
        DELETE.run(tx.sql(), decisions.stream().map(Decision::held).toList());
        Journal.record(tx, entries);
    }
}

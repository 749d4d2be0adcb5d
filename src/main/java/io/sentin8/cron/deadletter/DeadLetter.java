package io.sentin8.cron.deadletter;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.schedule.Ledger;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A failed job that waits for a decision. Its row also keeps the job's payload, for a replay. */
@Entity
@Table(schema = "cron", name = "dead_letter")
public class DeadLetter {
    static final String SELECT =
            "select id, job_id, schedule_id, schedule_name, scheduled_for, target, reason, created_at from cron.dead_letter";

    private static final BatchStatement<DeadLetter> INSERT = new Columns<DeadLetter>()
            .id("id", letter -> letter.id)
            .id("job_id", letter -> letter.jobId)
            .id("schedule_id", letter -> letter.scheduleId)
            .text("schedule_name", letter -> letter.scheduleName)
            .instant("scheduled_for", letter -> letter.scheduledFor)
            .text("target", letter -> letter.target)
            .text("reason", letter -> letter.reason)
            .instant("created_at", letter -> letter.createdAt)
            .into("""
                    insert into cron.dead_letter (:columns, payload)
                    select new.*, (select payload from cron.open_job where id = new.job_id) from :new""");

    @Id
    private UUID id;

    @Column(name = "job_id")
    private UUID jobId;

    @Column(name = "schedule_id")
    private UUID scheduleId;

    @Column(name = "schedule_name")
    private String scheduleName;

    @Column(name = "scheduled_for")
    private Instant scheduledFor;

    private String target;
    private String reason;

    @Column(name = "created_at")
    private Instant createdAt;

    protected DeadLetter() {}

    private DeadLetter(OpenJob failed, Instant now) {
        id = Ids.random(now);
        jobId = failed.id();
        scheduleId = failed.origin().scheduleId();
        scheduleName = failed.origin().scheduleName();
        scheduledFor = failed.origin().scheduledFor();
        target = failed.target();
        reason = requireNonNull(failed.snapshot().reason());
        createdAt = now;
    }

    /** Of a row that has the job's columns under their own names, and the letter's id as {@code letter_id}. */
    DeadLetter(Row row) {
        id = row.id("letter_id");
        jobId = row.id("id");
        scheduleId = row.id("schedule_id");
        scheduleName = row.text("schedule_name");
        scheduledFor = row.instant("scheduled_for");
        target = row.text("target");
        reason = row.text("reason");
        createdAt = row.instant("created_at");
    }

    /** Saves a ledger in which attempts have ended, with a dead letter for each of the jobs that has failed. */
    public static void saveEnded(Ledger ledger, List<OpenJob> jobs) {
        Tx tx = ledger.tx();
        List<DeadLetter> letters = new ArrayList<>();
        for (OpenJob job : jobs) {
            if (job.status() == JobStatus.FAILED) {
                DeadLetter letter = new DeadLetter(job, tx.now());
                letters.add(letter);
                ledger.outbox()
                        .add(
                                EventType.SCHEDULE_FAILED,
                                letter.scheduleId,
                                job.eventData(tx).put("dead_letter_id", letter.id));
            }
        }
        INSERT.run(tx.sql(), letters); // while the jobs are still there for their payloads
        ledger.save();
    }

    UUID id() {
        return id;
    }

    UUID scheduleId() {
        return scheduleId;
    }

    JsonObject view(Environment environment) {
        return new JsonObject()
                .put("id", id)
                .put(Environment.FIELD, environment)
                .put("job_id", jobId)
                .put("schedule_id", scheduleId)
                .put("schedule_name", scheduleName)
                .put("scheduled_for", scheduledFor)
                .put("target", target.isEmpty() ? null : target)
                .put("reason", reason)
                .put("created_at", createdAt);
    }
}

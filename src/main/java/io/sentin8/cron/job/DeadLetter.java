package io.sentin8.cron.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.event.Snapshot;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.RowKey;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;

/** A failed job that waits for a decision. It still refers to the job's payload, for a replay. */
@Entity
@Table(schema = "cron", name = "dead_letter")
public class DeadLetter {
    public static final BatchStatement<DeadLetter> INSERT = new Columns<DeadLetter>()
            .text("env", letter -> letter.env)
            .id("id", letter -> letter.id)
            .id("job_id", letter -> letter.jobId)
            .id("schedule_id", letter -> letter.scheduleId)
            .text("schedule_name", letter -> letter.scheduleName)
            .instant("scheduled_for", letter -> letter.scheduledFor)
            .text("target", letter -> letter.target)
            .text("reason", letter -> letter.reason)
            .instant("created_at", letter -> letter.createdAt)
            .all(PayloadRef.columns(), DeadLetter::payload)
            .inserting("cron.dead_letter");

    private String env;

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

    @Column(name = "payload_version")
    private long payloadVersion;

    @Column(name = "payload_bytes")
    private int payloadBytes;

    protected DeadLetter() {}

    DeadLetter(OpenJob failed, Instant now) {
        env = failed.origin().environment().id();
        id = Ids.random(now);
        jobId = failed.id();
        scheduleId = failed.origin().scheduleId();
        scheduleName = failed.origin().scheduleName();
        scheduledFor = failed.origin().scheduledFor();
        target = failed.target();
        reason = requireNonNull(failed.snapshot().reason());
        createdAt = now;
        payloadVersion = failed.payload().version();
        payloadBytes = failed.payload().bytes();
    }

    /** The letters of the request's environment. */
    public static Sql all() {
        return Sql.inEnvironment("select * from cron.dead_letter");
    }

    public PayloadRef payload() {
        return new PayloadRef(new RowKey(new Environment(env), scheduleId), payloadVersion, payloadBytes);
    }

    /** What an event says that tells of this letter. */
    public Snapshot event(JsonObject fields) {
        return Snapshot.of(fields.put("dead_letter_id", id), payload());
    }

    public UUID jobId() {
        return jobId;
    }

    public UUID id() {
        return id;
    }

    public UUID scheduleId() {
        return scheduleId;
    }

    public String scheduleName() {
        return scheduleName;
    }

    public Instant scheduledFor() {
        return scheduledFor;
    }

    /** Empty if no target covered its URL. */
    public String target() {
        return target;
    }

    public String reason() {
        return reason;
    }

    @JsonValue
    public JsonObject view() {
        return new JsonObject()
                .put("id", id)
                .put(Environment.FIELD, env)
                .put("job_id", jobId)
                .put("schedule_id", scheduleId)
                .put("schedule_name", scheduleName)
                .put("scheduled_for", scheduledFor)
                .put("target", target.isEmpty() ? null : target)
                .put("reason", reason)
                .put("created_at", createdAt);
    }
}

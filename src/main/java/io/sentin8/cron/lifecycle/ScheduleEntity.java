package io.sentin8.cron.lifecycle;

import io.sentin8.cron.definition.Definition;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.target.Destination;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.Interval;
import io.sentin8.cron.timing.OneShot;
import io.sentin8.cron.timing.Timing;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of {@code cron.schedule}, as a registration or a change writes it. */
@Entity
@Table(schema = "cron", name = "schedule")
@IdClass(ScheduleEntity.Key.class)
@SuppressWarnings("UnusedVariable") // the persistence provider reads the fields
public class ScheduleEntity {
    /** Every index starts with the environment, so the statements of the persistence provider must name it. */
    public static final class Key implements Serializable {
        private @Nullable String env;
        private @Nullable UUID id;

        public Key() {}

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && Objects.equals(env, that.env) && Objects.equals(id, that.id);
        }

        @Override
        public int hashCode() {
            return Objects.hash(env, id);
        }
    }

    @Id
    private String env;

    @Id
    private UUID id;

    private String name;
    private @Nullable String description;
    private String labels;

    @Column(name = "schedule_type")
    private String scheduleType;

    @Column(name = "cron_expression")
    private @Nullable String cronExpression;

    private @Nullable String timezone;

    @Column(name = "run_at")
    private @Nullable Instant runAt;

    @Column(name = "interval_ms")
    private @Nullable Long intervalMs;

    @Column(name = "starts_at")
    private @Nullable Instant startsAt;

    @Column(name = "ends_at")
    private @Nullable Instant endsAt;

    @Column(name = "base_url")
    private @Nullable String baseUrl;

    @Column(name = "internal_path")
    private @Nullable String internalPath;

    private @Nullable String queue;

    @Column(name = "job_type")
    private @Nullable String jobType;

    private String address;
    private String payload;

    @Column(name = "payload_version")
    private long payloadVersion;

    @Column(name = "max_retries")
    private int maxRetries;

    @Column(name = "retry_base_ms")
    private long retryBaseMs;

    @Column(name = "retry_cap_ms")
    private long retryCapMs;

    @Column(name = "timeout_ms")
    private long timeoutMs;

    private String overlap;

    @Column(name = "jitter_ms")
    private long jitterMs;

    @Column(name = "max_lateness_ms")
    private @Nullable Long maxLatenessMs;

    @Column(name = "success_deadline_ms")
    private @Nullable Long successDeadlineMs;

    @Column(name = "pause_declared")
    private boolean pauseDeclared;

    private String status;

    @Column(name = "pause_reason")
    private @Nullable String pauseReason;

    @Column(name = "resume_at")
    private @Nullable Instant resumeAt;

    private long version;

    @Column(name = "created_at")
    private Instant createdAt;

    @Column(name = "updated_at")
    private Instant updatedAt;

    protected ScheduleEntity() {}

    ScheduleEntity(Schedule schedule) {
        Definition definition = schedule.definition();
        env = schedule.environment().id();
        id = schedule.id();
        name = definition.name();
        description = definition.description();
        labels = Json.text(definition.labels());
        payload = definition.payload().text();
        payloadVersion = schedule.payloadVersion();

        Rules rules = definition.rules();
        Timing timing = rules.timetable().timing();
        scheduleType = Words.of(timing.type());
        cronExpression = timing instanceof Cron cron ? cron.expression().text() : null;
        timezone = timing instanceof Cron cron ? cron.zoneName() : null;
        runAt = timing instanceof OneShot once ? once.runAt() : null;
        intervalMs = timing instanceof Interval interval ? interval.length().toMillis() : null;
        startsAt = rules.timetable().startsAt();
        endsAt = rules.timetable().endsAt();
        if (rules.destination() instanceof Destination.Call call) {
            baseUrl = call.baseUrl();
            internalPath = call.internalPath();
        } else if (rules.destination() instanceof Destination.Workers workers) {
            queue = workers.queue().name();
            jobType = workers.jobType();
        }
        address = rules.destination().address();
        maxRetries = rules.retry().maxRetries();
        retryBaseMs = rules.retry().base().toMillis();
        retryCapMs = rules.retry().cap().toMillis();
        timeoutMs = rules.timeout().toMillis();
        overlap = Words.of(rules.overlap());
        jitterMs = rules.jitter().toMillis();
        maxLatenessMs = rules.maxLateness() == null ? null : rules.maxLateness().toMillis();

        successDeadlineMs =
                rules.successDeadline() == null ? null : rules.successDeadline().toMillis();
        pauseDeclared = schedule.pause() != null && schedule.pause().declared();
        status = Words.of(schedule.status());
        pauseReason = schedule.pause() == null ? null : schedule.pause().reason();
        resumeAt = schedule.pause() == null ? null : schedule.pause().resumeAt();
        version = schedule.version();
        createdAt = schedule.createdAt();
        updatedAt = schedule.updatedAt();
    }
}

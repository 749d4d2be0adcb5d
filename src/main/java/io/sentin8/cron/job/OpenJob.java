package io.sentin8.cron.job;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.RowAddress;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.timing.SlotSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job that had not ended when its schedule was locked, and every move that a job can make. Each move names the
 * states it may start from. {@link JobTransitions} picks the moves, and stores the result.
 */
public final class OpenJob {
    static final String COLUMNS = RowAddress.COLUMN + ", " + Origin.COLUMNS + ", " + PayloadRef.COLUMNS + """
            , status, generation, lane, held, target, next_attempt_at, start_by, started_at, lease_token, lease_expires_at,
            cancel_reason, retry_count, reason, attempts""";

    private final Origin origin;
    private final PayloadRef payload;
    private final @Nullable Instant startBy;
    private final List<Attempt> attempts = new ArrayList<>();
    private @Nullable Stored stored;
    private JobStatus status = JobStatus.QUEUED;
    private long generation;
    private @Nullable Integer lane;
    private boolean held;
    private String target = "";
    private Instant nextAttemptAt;
    private @Nullable Lease lease;
    private @Nullable String cancelReason;
    private int retryCount;
    private @Nullable String reason;

    /** The right to make one attempt. A result counts only if it comes with the job's current token. */
    public record Lease(UUID token, Instant startedAt, Instant expiresAt) {}

    /** How the database has the job. A write takes effect only if that is still so. */
    record Stored(
            JobStatus status,
            @Nullable UUID leaseToken,
            int attempts,
            @Nullable RowAddress address) {}

    public OpenJob(Origin origin, PayloadRef payload, Instant dueAt, @Nullable Instant startBy) {
        this.origin = origin;
        this.payload = payload;
        this.nextAttemptAt = dueAt;
        this.startBy = startBy;
    }

    static OpenJob from(Environment environment, Row row) {
        Origin origin = Origin.from(environment, row);
        OpenJob job = new OpenJob(
                origin,
                PayloadRef.from(origin.schedule(), row),
                row.instant("next_attempt_at"),
                row.instantOrNull("start_by"));
        UUID token = row.idOrNull("lease_token");
        job.lease = token == null ? null : new Lease(token, row.instant("started_at"), row.instant("lease_expires_at"));
        job.status = row.word("status", JobStatus.class);
        job.generation = row.bigint("generation");
        job.lane = row.integerOrNull("lane");
        job.held = row.flag("held");
        job.target = row.text("target");
        job.cancelReason = row.textOrNull("cancel_reason");
        job.retryCount = row.integer("retry_count");
        job.reason = row.textOrNull("reason");
        job.attempts.addAll(Attempt.read(row.text("attempts")));
        job.markStored(RowAddress.from(row));
        return job;
    }

    /** The columns that a move can change. */
    static Columns<OpenJob> stateColumns() {
        return new Columns<OpenJob>()
                .word("status", job -> job.status)
                .bigint("generation", job -> job.generation)
                .integer("lane", job -> job.lane)
                .flag("held", job -> job.held)
                .text("target", job -> job.target)
                .instant("next_attempt_at", job -> job.nextAttemptAt)
                .instant("start_by", job -> job.startBy)
                .instant("started_at", job -> job.lease == null ? null : job.lease.startedAt())
                .id("lease_token", OpenJob::leaseToken)
                .instant("lease_expires_at", job -> job.lease == null ? null : job.lease.expiresAt())
                .text("cancel_reason", job -> job.cancelReason)
                .integer("retry_count", job -> job.retryCount)
                .text("reason", job -> job.reason)
                .text("attempts", job -> Attempt.stored(job.attempts));
    }

    void join(long generationOfLanes) {
        generation = generationOfLanes;
    }

    void promote(int freeLane) {
        move(JobStatus.PENDING, JobStatus.QUEUED);

        lane = freeLane;
    }

    void start(Instant now, Instant expiresAt) {
        move(JobStatus.RUNNING, JobStatus.PENDING);
        lease = new Lease(UUID.randomUUID(), now, expiresAt);
    }

    void extendLease(Instant expiresAt) {
        move(JobStatus.RUNNING, JobStatus.RUNNING);
        lease = new Lease(requireNonNull(lease).token(), lease.startedAt(), expiresAt);
    }

    /** Ends the attempt. A failed job is pending again, until the policy has had its say. */
    void endAttempt(Outcome outcome, Instant endedAt) {
        move(outcome instanceof Outcome.Succeeded ? JobStatus.COMPLETED : JobStatus.PENDING, JobStatus.RUNNING);
        Attempt attempt = attemptEndingIn(outcome, endedAt);
        attempts.add(attempt);
        reason = attempt.reason();
        nextAttemptAt = endedAt;
        lease = null;
    }

    /** How the attempt under way would be listed. */
    public Attempt attemptEndingIn(Outcome outcome, Instant endedAt) {
        return Attempt.ended(requireNonNull(lease).startedAt(), endedAt, outcome);
    }

    void takeBack() {
        move(JobStatus.PENDING, JobStatus.RUNNING);
        lease = null;
    }

    void spendRetry(Duration wait) {
        postpone(nextAttemptAt.plus(wait));
        retryCount++;
    }

    void postpone(Instant until) {
        move(JobStatus.PENDING, JobStatus.PENDING);
        nextAttemptAt = until;
    }

    void fail() {
        move(JobStatus.FAILED, JobStatus.PENDING);
    }

    void skipAsTooLate() {
        move(JobStatus.SKIPPED, JobStatus.PENDING);
        reason = Words.of(SkipReason.TOO_LATE);
    }

    /** A running job is only marked: its attempt ends first. */
    void cancel(String why) {
        cancelReason = why;
        if (status != JobStatus.RUNNING) {
            move(JobStatus.CANCELLED, JobStatus.PENDING, JobStatus.QUEUED);
            reason = why;
        }
    }

    /** Says whose permits the job waits for, and whether a pause holds it. */
    void putInLine(String targetName, boolean paused) {
        target = targetName;
        held = paused;
    }

    private void move(JobStatus to, JobStatus... from) {
        if (!Arrays.asList(from).contains(status)) {
            throw new IllegalStateException("Job " + id() + " cannot move from " + status + " to " + to);
        }
        status = to;
    }

    /** When it may start, if it waits for nothing but that time and a permit. */
    public Optional<Instant> dueAt() {
        return status == JobStatus.PENDING && !held ? Optional.of(nextAttemptAt) : Optional.empty();
    }

    /** When someone must next look at it: to start it, or to see whether its lease has run out. */
    @Nullable
    Instant attentionAt() {
        return lease != null ? lease.expiresAt() : dueAt().orElse(null);
    }

    public boolean isTooLate(Instant now) {
        return attempts.isEmpty() && startBy != null && now.isAfter(startBy);
    }

    public Job snapshot() {
        List<Attempt> all = Stream.concat(
                        attempts.stream(), lease().map(Lease::startedAt).map(Attempt::underWay).stream())
                .toList();
        SlotSpan skipped = status == JobStatus.SKIPPED ? SlotSpan.of(origin.scheduledFor()) : null;
        return new Job(origin, status, retryCount, reason, all, nextAttemptAt, cancelReason != null, held, skipped);
    }

    void markStored(@Nullable RowAddress address) {
        stored = new Stored(status, leaseToken(), attempts.size(), address);
    }

    @Nullable
    Stored stored() {
        return stored;
    }

    private @Nullable UUID leaseToken() {
        return lease == null ? null : lease.token();
    }

    public UUID id() {
        return origin.id();
    }

    public Origin origin() {
        return origin;
    }

    public PayloadRef payload() {
        return payload;
    }

    public JobStatus status() {
        return status;
    }

    public String target() {
        return target;
    }

    public Optional<Lease> lease() {
        return Optional.ofNullable(lease);
    }

    public int retryCount() {
        return retryCount;
    }

    /** The attempts that have ended. */
    public List<Attempt> attempts() {
        return Collections.unmodifiableList(attempts);
    }

    Optional<String> cancelReason() {
        return Optional.ofNullable(cancelReason);
    }

    @Nullable
    Integer lane() {
        return lane;
    }
}

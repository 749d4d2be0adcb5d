package io.sentin8.cron.job;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.timing.SlotSpan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL that reads and writes open jobs. The caller holds the lock of each job's schedule. */
public final class JobStore {
    private static final String SELECT = "select " + OpenJob.COLUMNS + " from cron.open_job where ";

    private static final BatchQuery<RowKey> BY_KEY = RowKey.lookingUp(SELECT + "env = new.env and id = new.id limit 1");

    private static final String IN_LANES = SELECT
            + "env = ? and schedule_id = ? and generation = ? and status in ('pending', 'running') order by lane";

    private static final String FIRST_QUEUED = SELECT
            + "env = ? and schedule_id = ? and status = 'queued' and backfill = ? order by schedule_id, id limit ?";

    private record Open(OpenJob job, Instant now) {}

    private static final Columns<Open> STATE = new Columns<Open>()
            .all(OpenJob.stateColumns(), Open::job)
            .instant("wake_at", open -> Due.wakeAt(open.job().attentionAt(), open.now()));

    private static final BatchStatement<Open> INSERT = new Columns<Open>()
            .all(Origin.columns(), open -> open.job().origin())
            .all(PayloadRef.columns(), open -> open.job().payload())
            .all(STATE)
            .inserting("cron.open_job");

    /** The conditional claim: a job is found only in the state, and under the lease, in which it was read. */
    private static final String AS_IT_WAS_READ = "old.env = new.env and old.id = new.id"
            + " and old.status is not distinct from new.was_status and old.lease_token is not distinct from new.was_token";

    private static final Columns<OpenJob> FENCE = RowKey.<OpenJob>columns(
                    job -> job.origin().key())
            .word("was_status", job -> requireNonNull(job.stored()).status())
            .id("was_token", job -> requireNonNull(job.stored()).leaseToken())
            .address(job -> requireNonNull(job.stored()).address());

    private static final BatchStatement<Open> UPDATE_IF_UNCHANGED = new Columns<Open>()
            .all(FENCE, Open::job)
            .all(STATE)
            .updating("cron.open_job", AS_IT_WAS_READ, STATE.assignments());

    private static final BatchStatement<OpenJob> DELETE_IF_UNCHANGED = FENCE.deleting("cron.open_job", AS_IT_WAS_READ);

    private record Ended(
            Job job, @Nullable Attempt success, @Nullable SlotSpan skipped, Instant at) {}

    private static final BatchStatement<Ended> ADD_TO_HISTORY = new Columns<Ended>()
            .all(Origin.columns(), ended -> ended.job.origin())
            .word("status", ended -> ended.job.status())
            .integer("retry_count", ended -> ended.job.retryCount())
            .text("reason", ended -> ended.job.reason())
            .text("attempts", ended -> Attempt.stored(ended.job.attempts()))
            .instant("started_at", ended -> ended.success == null ? null : ended.success.startedAt())
            .bigint("duration_ms", ended -> ended.success == null ? null : ended.success.durationMs())
            .integer("http_status", ended -> ended.success == null ? null : ended.success.httpStatus())
            .instant("skipped_from", ended -> ended.skipped == null ? null : ended.skipped.from())
            .bigint("skipped_count", ended -> ended.skipped == null ? null : ended.skipped.count())
            .instant("ended_at", Ended::at)
            .inserting("cron.ended_job");

    private record Reply(Origin job, int attempt, String body) {}

    private static final BatchStatement<Reply> KEEP_REPLIES = Environment.<Reply>column(
                    reply -> reply.job.environment())
            .id("job_id", reply -> reply.job.id())
            .integer("attempt", Reply::attempt)
            .text("body", Reply::body)
            .inserting("cron.failure_reply");

    private JobStore() {}

    /** Leaves out any that has ended. */
    public static List<OpenJob> byKey(Scope scope, List<RowKey> jobs) {
        return BY_KEY.run(scope.sql(), jobs, (key, row) -> OpenJob.from(key.environment(), row));
    }

    public static List<OpenJob> ofSchedule(Scope scope, RowKey schedule, Lanes lanes) {
        List<OpenJob> jobs = new ArrayList<>();
        if (!lanes.isEmpty()) {
            Environment environment = schedule.environment();
            jobs.addAll(scope.sql()
                    .query(
                            IN_LANES,
                            row -> OpenJob.from(environment, row),
                            environment.id(),
                            schedule.id(),
                            lanes.generation()));
            Stream.of(false, true)
                    .forEach(backfills -> jobs.addAll(firstQueued(scope, schedule, backfills, Integer.MAX_VALUE)));
        }
        return jobs;
    }

    public static List<OpenJob> firstQueued(Scope scope, RowKey schedule, boolean backfills, int count) {
        Environment environment = schedule.environment();
        return scope.sql()
                .query(
                        FIRST_QUEUED,
                        row -> OpenJob.from(environment, row),
                        environment.id(),
                        schedule.id(),
                        backfills,
                        count);
    }

    /** Ended jobs go first, because they give up their lanes. */
    static void write(Scope scope, Collection<OpenJob> jobs, List<Job> skips) {
        Instant now = scope.now();
        List<OpenJob> gone = new ArrayList<>();
        List<Open> changed = new ArrayList<>();
        List<Open> made = new ArrayList<>();
        List<Job> history = new ArrayList<>(skips);
        for (OpenJob job : jobs) {
            if (!job.status().hasEnded()) {
                (job.stored() == null ? made : changed).add(new Open(job, now));
            } else {
                history.add(job.snapshot());
                if (job.stored() != null) {
                    gone.add(job);
                }
            }
        }
        DELETE_IF_UNCHANGED.run(scope.sql(), gone);
        UPDATE_IF_UNCHANGED.run(scope.sql(), changed);
        INSERT.run(scope.sql(), made);
        ADD_TO_HISTORY.run(
                scope.sql(),
                history.stream()
                        .map(job -> new Ended(job, job.success().orElse(null), job.skipped(), now))
                        .toList());
        KEEP_REPLIES.run(
                scope.sql(),
                jobs.stream().map(JobStore::newReply).filter(Objects::nonNull).toList());
        jobs.forEach(job -> job.markStored(null));
    }

    private static @Nullable Reply newReply(OpenJob job) {
        int attempts = job.attempts().size();
        String body = job.stored() == null || job.stored().attempts() == attempts
                ? null
                : job.attempts().get(attempts - 1).responseBody();
        return body == null ? null : new Reply(job.origin(), attempts, body);
    }
}

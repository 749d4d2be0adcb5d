package io.sentin8.cron.job;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL that reads and writes open jobs. The caller holds the lock of each job's schedule. */
public final class JobStore {
    private static final String BY_ID = "select job.* from unnest(?::uuid[]) wanted(id), lateral (select "
            + OpenJob.COLUMNS + " from cron.open_job where id = wanted.id limit 1) job";

    private static final String IN_LANES = "select " + OpenJob.COLUMNS
            + " from cron.open_job where schedule_id = ? and status in ('pending', 'running') order by lane";

    private static final String FIRST_QUEUED =
            "select " + OpenJob.COLUMNS + " from cron.open_job where schedule_id = ? and status = 'queued' and "
                    + Origin.IS_BACKFILL + " = ? order by schedule_id, id limit ?";

    /** However many jobs a transaction makes, it can afford to send so much for each. */
    private static final int SMALL_PAYLOAD_BYTES = 2_048;

    /** A payload that is not small is copied within the database: a replay's from its dead letter, any other from the schedule. */
    private static final BatchStatement<OpenJob> INSERT = Origin.columns(OpenJob::origin)
            .all(OpenJob.stateColumns())
            .text("small_payload", JobStore::smallPayload)
            .into("""
                    insert into cron.open_job (%1$s, payload)
                    select %1$s, coalesce(small_payload,
                        (select payload from cron.dead_letter where job_id = new.replay_of),
                        (select payload from cron.schedule where id = new.schedule_id))
                    from :new""".formatted(Origin.COLUMNS + ", " + OpenJob.stateColumns().names()));

    /** The conditional claim: a job is found only in the state, and under the lease, in which it was read. */
    private static final String AS_IT_WAS_READ =
            "id = new.id and status is not distinct from new.was_status and lease_token is not distinct from new.was_token";

    private static final BatchStatement<OpenJob> UPDATE_IF_UNCHANGED = fence().all(OpenJob.stateColumns())
            .updating("cron.open_job", AS_IT_WAS_READ, OpenJob.stateColumns().assignments());

    private static final BatchStatement<OpenJob> DELETE_IF_UNCHANGED =
            fence().deleting("cron.open_job", AS_IT_WAS_READ);

    private record Ended(Job job, Instant at) {}

    private static final BatchStatement<Ended> ADD_TO_HISTORY = Origin.<Ended>columns(
                    ended -> ended.job().origin())
            .word("status", ended -> ended.job().status())
            .integer("retry_count", ended -> ended.job().retryCount())
            .text("reason", ended -> ended.job().reason())
            .text("attempts", ended -> Attempt.stored(ended.job().attempts()))
            .instant(
                    "skipped_from",
                    ended -> ended.job().skipped() == null
                            ? null
                            : ended.job().skipped().from())
            .bigint(
                    "skipped_count",
                    ended -> ended.job().skipped() == null
                            ? null
                            : ended.job().skipped().count())
            .instant("ended_at", Ended::at)
            .into("insert into cron.ended_job (:columns) select * from :new");

    private record Reply(UUID jobId, int attempt, String body) {}

    private static final BatchStatement<Reply> KEEP_REPLIES = new Columns<Reply>()
            .id("job_id", Reply::jobId)
            .integer("attempt", Reply::attempt)
            .text("body", Reply::body)
            .into("insert into cron.failure_reply (:columns) select * from :new");

    private JobStore() {}

    private static @Nullable String smallPayload(OpenJob job) {
        Payload carried = job.payload().carried();
        return carried == null || job.payload().bytes() > SMALL_PAYLOAD_BYTES ? null : carried.text();
    }

    private static Columns<OpenJob> fence() {
        return new Columns<OpenJob>()
                .id("id", OpenJob::id)
                .word("was_status", job -> requireNonNull(job.stored()).status())
                .id("was_token", job -> requireNonNull(job.stored()).leaseToken());
    }

    /** Leaves out any that has ended. */
    public static List<OpenJob> byId(Tx tx, Collection<UUID> ids) {
        return tx.sql().query(BY_ID, OpenJob::from, SqlArray.ids(ids), StoredPayload.mostCarried(ids.size()));
    }

    public static List<OpenJob> ofSchedule(Tx tx, UUID scheduleId) {
        List<OpenJob> jobs = new ArrayList<>(
                tx.sql().query(IN_LANES, OpenJob::from, StoredPayload.mostCarried(Lanes.MAX_QUEUED), scheduleId));
        Stream.of(false, true)
                .forEach(backfills -> jobs.addAll(firstQueued(tx, scheduleId, backfills, Integer.MAX_VALUE)));
        return jobs;
    }

    public static List<OpenJob> firstQueued(Tx tx, UUID scheduleId, boolean backfills, int count) {
        return tx.sql()
                .query(
                        FIRST_QUEUED,
                        OpenJob::from,
                        StoredPayload.mostCarried(Math.min(count, Lanes.MAX_QUEUED)),
                        scheduleId,
                        backfills,
                        count);
    }

    /** Ended jobs go first, because they give up their lanes. */
    static void write(Tx tx, Collection<OpenJob> jobs, List<Job> skips) {
        DELETE_IF_UNCHANGED.run(tx.sql(), those(jobs, job -> job.status().hasEnded() && job.stored() != null));
        UPDATE_IF_UNCHANGED.run(tx.sql(), those(jobs, job -> !job.status().hasEnded() && job.stored() != null));
        INSERT.run(tx.sql(), those(jobs, job -> !job.status().hasEnded() && job.stored() == null));
        Instant now = tx.now();
        Stream<Job> ended = jobs.stream().filter(job -> job.status().hasEnded()).map(OpenJob::snapshot);
        ADD_TO_HISTORY.run(
                tx.sql(),
                Stream.concat(skips.stream(), ended)
                        .map(job -> new Ended(job, now))
                        .toList());
        KEEP_REPLIES.run(
                tx.sql(), jobs.stream().flatMap(job -> newReply(job).stream()).toList());
        jobs.forEach(OpenJob::markStored);
    }

    private static List<OpenJob> those(Collection<OpenJob> jobs, Predicate<OpenJob> wanted) {
        return jobs.stream().filter(wanted).toList();
    }

    private static Optional<Reply> newReply(OpenJob job) {
        int attempts = job.attempts().size();
        return job.stored() == null || job.stored().attempts() == attempts
                ? Optional.empty()
                : Optional.ofNullable(job.attempts().get(attempts - 1).responseBody())
                        .map(body -> new Reply(job.id(), attempts, body));
    }
}

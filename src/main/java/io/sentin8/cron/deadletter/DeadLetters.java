package io.sentin8.cron.deadletter;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Top;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.job.DeadLetter;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Lists, replays and discards dead letters. Of any number of requests for one letter, exactly one wins. */
public final class DeadLetters {
    private static final int GROUPS_SHOWN = 100;
    private static final String GROUPS =
            "select target, reason, count(*) over () as total, " + LetterSet.COLUMNS + " from cron.dead_letter";

    /** The letters of one target that failed for one reason. The target is empty if none covered their URL. */
    public record Group(String target, Failure reason, LetterSet letters) {}

    private record Locked(HeldLetter held, LockedSchedules schedules) {}

    private final Transactions transactions;

    public DeadLetters(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page<DeadLetter> list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("dlq"), query, Formats::id);
        LetterFilter filter = LetterFilter.from(new Filters(query));
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.entities(
                        tx.sql(),
                        DeadLetter.class,
                        filter.narrow(tx, "select * from cron.dead_letter").where("id < ?", paging.after()),
                        "id desc",
                        DeadLetter::id));
    }

    /** The largest groups among the letters that match. */
    public Top<Group> groups(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        LetterFilter filter = LetterFilter.from(new Filters(query));
        query.check();
        return transactions.read(
                tenant,
                tx -> Top.read(
                        tx.sql(),
                        filter.narrow(tx, GROUPS).inside("", " group by target, reason"),
                        "count desc, target, reason",
                        GROUPS_SHOWN,
                        row -> new Group(
                                row.text("target"),
                                row.word("reason", Failure.class),
                                LetterSet.from(tx.environment(), row))));
    }

    public boolean existsFor(Access access, UUID jobId) {
        return transactions.read(
                access.as(Role.READ), tx -> find(tx, "job_id = ?", jobId).isPresent());
    }

    public Job republish(Access access, UUID id) {
        return transactions.write(access.as(Role.ADMIN), tx -> replay(tx, existing(tx, id)));
    }

    public Job retry(Access access, UUID jobId) {
        return transactions.write(access.as(Role.ADMIN), tx -> {
            JobStatus status = History.existing(tx, jobId).status();
            return replay(
                    tx,
                    lock(tx, "job_id = ?", jobId)
                            .orElseThrow(() -> Problem.conflict(
                                    status == JobStatus.FAILED
                                            ? "The job has been retried already, or its dead letter was discarded"
                                            : "The job is " + Words.of(status)
                                                    + "; only a failed job can be retried")));
        });
    }

    public void discard(Access access, UUID id) {
        transactions.run(access.as(Role.ADMIN), tx -> {
            Locked locked = existing(tx, id);
            HeldLetter.save(tx, locked.schedules(), List.of(locked.held().discard()));
        });
    }

    private static Job replay(Tx tx, Locked locked) {
        HeldLetter.Decision decision = locked.held().republish(locked.schedules(), tx.now());
        HeldLetter.save(tx, locked.schedules(), List.of(decision));
        return requireNonNull(decision.successor()).snapshot();
    }

    private static Locked existing(Tx tx, UUID id) {
        return lock(tx, "id = ?", id).orElseThrow(() -> Problem.notFound("dead letter"));
    }

    private static Optional<DeadLetter> find(Tx tx, String condition, UUID key) {
        return tx.sql().entities(DeadLetter.class, DeadLetter.all().where(condition, key)).stream()
                .findFirst();
    }

    private static Optional<Locked> lock(Tx tx, String condition, UUID key) {
        return find(tx, condition, key).flatMap(letter -> {
            LockedSchedules schedules = LockedSchedules.lock(tx, letter.scheduleId());
            return HeldLetter.read(tx, List.of(letter.id())).stream()
                    .findFirst()
                    .map(held -> new Locked(held, schedules));
        });
    }
}

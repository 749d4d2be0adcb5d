package io.sentin8.cron.deadletter;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.job.DeadLetter;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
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
    private static final String GROUPS =
            "select target, reason, count(*), max(created_at) as newest from cron.dead_letter where env = cron.env() group by 1, 2 order by 3 desc limit 100";

    private record Locked(HeldLetter held, LockedSchedules schedules) {}

    private final Transactions transactions;

    public DeadLetters(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("dlq"), query, Formats::id);
        Sql letters = LetterFilter.from(query).narrow(DeadLetter.all()).where("id < ?", paging.after());
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.entities(
                        tx.sql(), DeadLetter.class, letters, "id desc", DeadLetter::id, DeadLetter::view));
    }

    /** The letters by target and reason, the largest hundred groups first. */
    public List<JsonObject> groups(Access access) {
        return transactions.read(
                access.as(Role.READ),
                tx -> tx.sql()
                        .query(
                                GROUPS,
                                row -> new JsonObject()
                                        .put("target", row.text("target"))
                                        .put("reason", row.text("reason"))
                                        .put("count", row.bigint("count"))
                                        .put("newest_at", row.instant("newest"))));
    }

    public boolean existsFor(Access access, UUID jobId) {
        return transactions.read(
                access.as(Role.READ), tx -> find(tx, "job_id = ?", jobId).isPresent());
    }

    public JsonObject republish(Access access, UUID id) {
        return transactions.write(access.as(Role.ADMIN), tx -> replay(tx, existing(tx, id)));
    }

    public JsonObject retry(Access access, UUID jobId) {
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

    private static JsonObject replay(Tx tx, Locked locked) {
        HeldLetter.Decision decision = locked.held().republish(locked.schedules(), tx.now());
        HeldLetter.save(tx, locked.schedules(), List.of(decision));
        return requireNonNull(decision.successor()).snapshot().view();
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

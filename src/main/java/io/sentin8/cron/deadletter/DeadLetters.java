package io.sentin8.cron.deadletter;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.job.Origin;
import io.sentin8.cron.job.StoredPayload;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Ledger;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.ScheduleStatus;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists, replays and discards dead letters. Of any number of requests for one letter, exactly one wins. */
public final class DeadLetters {
    private static final String PAYLOAD = "select " + StoredPayload.COLUMNS + " from cron.dead_letter where id = ?";

    private static final Function<String, Failure> REASONS = Words.oneOf(List.of(Failure.values()));
    private static final String GROUPS = """
            select *, (select id from cron.dead_letter where target = letters.target and reason = letters.reason
                       order by target desc, reason desc, id desc limit 1) as newest
            from (select target, reason, count(*) from cron.dead_letter group by 1, 2 order by 3 desc limit 100) letters""";
    private static final String OF_GROUP =
            "select id from cron.dead_letter where target = ? and reason = ? and id <= ? order by id limit ?";

    /** A letter that is still there now that its schedule's lock is held. */
    private record Held(DeadLetter letter, StoredPayload payload, Ledger ledger) {}

    private final Transactions transactions;

    public DeadLetters(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("dlq"), query, Formats::id);
        Sql letters = new Sql(DeadLetter.SELECT)
                .where("schedule_id = ?", query.text("schedule_id", Formats::id))
                .where("target = ?", query.text("target", String::strip))
                .whereWord("reason", query.text("reason", REASONS))
                .where("id < ?", paging.after());
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.entities(
                        tx.sql(),
                        DeadLetter.class,
                        letters,
                        "id desc",
                        DeadLetter::id,
                        letter -> letter.view(tx.environment())));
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
                                        .put("newest_id", row.id("newest"))));
    }

    public List<UUID> oldestOfGroup(Access access, Fields group, int most) {
        String target = group.required("target", String::strip);
        Failure reason = group.required("reason", REASONS);
        UUID newest = group.required("newest", Formats::id);
        group.check();
        return transactions.read(
                access.as(Role.READ),
                tx -> tx.sql().query(OF_GROUP, row -> row.id("id"), target, reason, newest, most));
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
            Held held = hold(tx, "job_id = ?", jobId)
                    .orElseThrow(() -> Problem.conflict(
                            status == JobStatus.FAILED
                                    ? "The job has been retried already, or its dead letter was discarded"
                                    : "The job is " + Words.of(status) + "; only a failed job can be retried"));
            return replay(tx, held);
        });
    }

    public void discard(Access access, UUID id) {
        transactions.run(access.as(Role.ADMIN), tx -> {
            Held held = existing(tx, id);
            JsonObject data = Outbox.withPayload(
                    held.letter().view(tx.environment()), held.payload().small());
            remove(tx, held, EventType.DLQ_DISCARDED, data, null);
        });
    }

    private static JsonObject replay(Tx tx, Held held) {
        DeadLetter letter = held.letter();
        LockedSchedule schedule = held.ledger().schedule(letter.scheduleId());
        if (schedule.status() == ScheduleStatus.DELETED) {
            throw Problem.conflict("The job's schedule is deleted, so it cannot run again; discard the dead letter");
        }
        Instant now = tx.now();
        Origin origin = History.existing(tx, letter.jobId()).origin().replay(now);
        OpenJob job = schedule.admit(new OpenJob(origin, held.payload(), now, null));
        held.ledger().save(); // while the letter is still there for the job to copy its payload
        JsonObject view = job.snapshot().view(tx.environment());
        remove(tx, held, EventType.DLQ_REPUBLISHED, job.eventData(tx.environment()), view);
        return view;
    }

    private static void remove(Tx tx, Held held, EventType why, JsonObject data, @Nullable JsonObject successor) {
        DeadLetter letter = held.letter();
        tx.sql().write(entities -> entities.remove(letter));
        held.ledger().outbox().add(why, letter.scheduleId(), data.put("dead_letter_id", letter.id()));
        held.ledger().save();
        Journal.record(
                tx,
                new AuditEntry(
                        why.label(), letter.id(), letter.scheduleId(), letter.view(tx.environment()), successor));
    }

    private static Held existing(Tx tx, UUID id) {
        return hold(tx, "id = ?", id).orElseThrow(() -> Problem.notFound("dead letter"));
    }

    private static Optional<DeadLetter> find(Tx tx, String condition, UUID key) {
        return tx.sql().entities(DeadLetter.class, new Sql(DeadLetter.SELECT).where(condition, key)).stream()
                .findFirst();
    }

    private static Optional<Held> hold(Tx tx, String condition, UUID key) {
        return find(tx, condition, key).flatMap(letter -> {
            Ledger ledger = Ledger.lock(tx, letter.scheduleId());
            return tx.sql()
                    .first(PAYLOAD, StoredPayload::from, letter.id())
                    .map(payload -> new Held(letter, payload, ledger));
        });
    }
}

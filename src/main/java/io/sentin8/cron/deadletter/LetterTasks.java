package io.sentin8.cron.deadletter;

import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.UUID;

/** Starts, lists and stops the tasks that deal with dead letters in bulk. A task is a row, so any node carries it on. */
public final class LetterTasks {
    /** As a filter's target, the letters of URLs that no target covered. */
    public static final String NO_TARGET = "(none)";

    private static final int MOST_RUNNING = 20;

    private static final String INSERT = """
            insert into cron.letter_task (id, action, actor, target, schedule_id, reason, made_from, made_to, latest_only,
                                          rate_per_second, status, count, due_at)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'running', ?, ?) returning *""";
    private static final String RUNNING =
            "select count(*) from cron.letter_task where env = cron.env() and due_at is not null";
    private static final String CANCEL =
            "update cron.letter_task set status = 'cancelled', due_at = null where env = cron.env() and id = ? and due_at is not null returning *";

    private final Transactions transactions;
    private final Runnable onStart;

    public LetterTasks(Transactions transactions, Runnable onStart) {
        this.transactions = transactions;
        this.onStart = onStart;
    }

    /** A dry run only counts. */
    public Saved<JsonObject> start(Access access, LetterAction action, Fields fields) {
        Tenant tenant = access.as(Role.ADMIN);
        LetterFilter asked = LetterFilter.from(fields);
        asked.rejectSlips(fields);
        boolean latestOnly = fields.flag("latest_only");
        BigDecimal rate = fields.decimal("rate_per_second", new BigDecimal("0.001"), new BigDecimal("1000000"));
        boolean dryRun = fields.flag("dry_run");
        JsonObject answer = transactions.write(tenant, tx -> {
            Instant now = tx.now();
            fields.requireFilterOrAll(asked.narrows(now));
            fields.check();
            LetterFilter filter = asked.noLaterThan(now);
            Sql matches = filter.narrow(Sql.inEnvironment(
                    "select count(" + (latestOnly ? "distinct schedule_id" : "*") + ") from cron.dead_letter"));
            long count =
                    tx.sql().query(matches, "1", 1, row -> row.bigint("count")).get(0);
            if (dryRun) {
                return new JsonObject().put("dry_run", true).put("count", count);
            }
            if (tx.sql().first(RUNNING, row -> row.bigint("count")).orElseThrow() >= MOST_RUNNING) {
                throw Problem.conflict(
                        MOST_RUNNING + " tasks are running in this environment; let one finish, or stop it");
            }
            return journal(
                    tx,
                    "dlq:task_started",
                    tx.sql()
                            .first(
                                    INSERT,
                                    LetterTask::from,
                                    Ids.random(now),
                                    action,
                                    tx.actor(),
                                    filter.target(),
                                    filter.scheduleId(),
                                    filter.reason(),
                                    filter.from(),
                                    filter.to(),
                                    latestOnly,
                                    rate,
                                    count,
                                    now)
                            .orElseThrow());
        });
        onStart.run();
        return new Saved<>(answer, !dryRun);
    }

    public Page list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("dlq/tasks"), query, Formats::id);
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.newestFirst(
                        tx.sql(),
                        Sql.inEnvironment("select * from cron.letter_task"),
                        row -> LetterTask.from(row).view()));
    }

    /** What it has done stays done. */
    public void cancel(Access access, UUID id) {
        transactions.write(
                access.as(Role.ADMIN),
                tx -> journal(
                        tx,
                        "dlq:task_cancelled",
                        tx.sql()
                                .first(CANCEL, LetterTask::from, id)
                                .orElseThrow(() -> tx.sql()
                                        .first(
                                                "select from cron.letter_task where env = cron.env() and id = ?",
                                                row -> Problem.conflict("The task has ended"),
                                                id)
                                        .orElse(Problem.notFound("task")))));
    }

    private static JsonObject journal(Tx tx, String action, LetterTask task) {
        Journal.record(tx, new AuditEntry(action, task.id(), task.filter().scheduleId(), null, task.view()));
        return task.view();
    }
}

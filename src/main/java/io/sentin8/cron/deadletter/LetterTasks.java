package io.sentin8.cron.deadletter;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Plan;
import io.sentin8.cron.tenant.PlanToken;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Starts, lists and stops the tasks that deal with dead letters in bulk. A task is a row, so any node carries it on. */
public final class LetterTasks {
    public static final List<Filter> FILTERS = Filters.declaredBy(filters -> {
        LetterFilter.from(filters);
        Options.from(filters);
    });

    private static final int MOST_RUNNING = 20;

    private static final String INSERT = """
            insert into cron.letter_task (id, action, actor, target, schedule_id, reason, made_from, made_to, latest_only,
                                          rate_per_second, status, count, due_at)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'running', ?, ?) returning *""";
    private static final String RUNNING =
            "select count(*) from cron.letter_task where env = cron.env() and due_at is not null";
    private static final String CANCEL =
            "update cron.letter_task set status = 'cancelled', due_at = null where env = cron.env() and id = ? and due_at is not null returning *";

    /** What a request for a task answers: the {@link LetterTask}, or from a dry run what it would take. */
    public sealed interface Answer permits LetterTask, DryRun {
        long count();
    }

    /** How many letters a task would take. */
    public record DryRun(LetterAction action, long count, LetterSet matches, boolean latestOnly) implements Answer {
        /** The other action would take the same letters. */
        public PlanToken token(LetterAction wanted) {
            return matches.token(wanted, latestOnly);
        }

        @JsonValue
        JsonObject view() {
            return new JsonObject().put(Plan.DRY_RUN, true).put("count", count).put(Plan.TOKEN, token(action));
        }
    }

    private record Options(boolean latestOnly, @Nullable BigDecimal rate) {
        static Options from(Filters filters) {
            return new Options(
                    filters.rare().option("latest_only", "Only each schedule's latest"),
                    filters.rare()
                            .decimal(
                                    "rate_per_second",
                                    "Most letters a second",
                                    new BigDecimal("0.001"),
                                    new BigDecimal("1000000")));
        }
    }

    private final Transactions transactions;
    private final Runnable onStart;

    public LetterTasks(Transactions transactions, Runnable onStart) {
        this.transactions = transactions;
        this.onStart = onStart;
    }

    public Answer start(Access access, LetterAction action, Fields fields) {
        Tenant tenant = access.as(Role.ADMIN);
        Filters filters = new Filters(fields);
        LetterFilter asked = LetterFilter.from(filters);
        filters.rejectEmpty();
        asked.rejectSlips(fields);
        Options options = Options.from(filters);
        Plan plan = Plan.from(fields);
        Answer answer = transactions.write(tenant, tx -> {
            Instant now = tx.now();
            fields.requireFilterOrAll(asked.narrows(now));
            fields.check();
            LetterFilter present = asked.withoutName(tx).noLaterThan(now);
            LetterFilter filter = plan.until().map(present::noLaterThan).orElse(present);
            DryRun found = dryRun(tx, action, filter, options.latestOnly());
            plan.require(found.token(action), () -> dryRun(tx, action, present, options.latestOnly()));
            return plan.dryRun() ? found : insert(tx, action, filter, options, found.count());
        });
        onStart.run();
        return answer;
    }

    private static DryRun dryRun(Tx tx, LetterAction action, LetterFilter filter, boolean latestOnly) {
        Sql matches = filter.narrow(
                tx,
                "select count(" + (latestOnly ? "distinct schedule_id" : "*") + ") as taken, " + LetterSet.COLUMNS
                        + " from cron.dead_letter");
        return tx.sql()
                .query(
                        matches,
                        "1",
                        1,
                        row -> new DryRun(
                                action, row.bigint("taken"), LetterSet.from(tx.environment(), row), latestOnly))
                .get(0);
    }

    private static LetterTask insert(Tx tx, LetterAction action, LetterFilter filter, Options options, long count) {
        if (tx.sql().first(RUNNING, row -> row.bigint("count")).orElseThrow() >= MOST_RUNNING) {
            throw Problem.conflict(MOST_RUNNING + " tasks are running in this environment; let one finish, or stop it");
        }
        Instant now = tx.now();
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
                                filter.schedule().id(),
                                filter.reason(),
                                filter.from(),
                                filter.to(),
                                options.latestOnly(),
                                options.rate(),
                                count,
                                now)
                        .orElseThrow());
    }

    public Page<LetterTask> list(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<UUID> paging = Paging.of(tenant.list("dlq/tasks"), query, Formats::id);
        query.check();
        return transactions.read(
                tenant,
                tx -> paging.newestFirst(
                        tx.sql(), Sql.inEnvironment("select * from cron.letter_task"), LetterTask::from));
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

    private static LetterTask journal(Tx tx, String action, LetterTask task) {
        Journal.record(
                tx, new AuditEntry(action, task.id(), task.filter().schedule().id(), null, task.view()));
        return task;
    }
}

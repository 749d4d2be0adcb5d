package io.sentin8.cron.deadletter;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.filter.ScheduleSelector;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which dead letters a list or a task is about. The times are those at which they were made, both inclusive. */
public record LetterFilter(
        ScheduleSelector schedule,
        @Nullable String target,
        @Nullable Failure reason,
        @Nullable Instant from,
        @Nullable Instant to) {
    public static final List<Filter> FILTERS = Filters.declaredBy(LetterFilter::from);

    /** As a target, the letters of URLs that no target covered. */
    public static final String NO_TARGET = "(none)";

    static LetterFilter from(Filters filters) {
        return new LetterFilter(
                ScheduleSelector.from(filters),
                filters.text(
                        "target",
                        "Target",
                        ValueKind.TARGET_OR_QUEUE,
                        text -> Formats.folded(text).replace(NO_TARGET, "")),
                filters.choice("reason", "Reason", List.of(Failure.values())),
                filters.from("Failed from"),
                filters.to("Failed until"));
    }

    static LetterFilter from(Row task) {
        return new LetterFilter(
                new ScheduleSelector(null, task.idOrNull("schedule_id")),
                task.textOrNull("target"),
                task.textOrNull("reason") == null ? null : task.word("reason", Failure.class),
                task.instantOrNull("made_from"),
                task.instant("made_to"));
    }

    /** A list just comes back empty, but an action that can match nothing would seem to have worked. */
    void rejectSlips(Fields fields) {
        if (target != null && !target.isEmpty()) {
            fields.parsed(
                    "target", QueueName.ofTarget(target).map(QueueName::name).orElse(target), Formats::name);
        }
        if (from != null && to != null && to.isBefore(from)) {
            fields.reject("to", "must not be before from");
        }
    }

    /** An end that is yet to come leaves no letter out. */
    boolean narrows(Instant now) {
        return target != null || schedule.isSet() || reason != null || from != null || (to != null && to.isBefore(now));
    }

    /** A task keeps to one schedule by its id, since a name may pass to another while it runs. */
    LetterFilter withoutName(Tx tx) {
        if (schedule.name() == null) {
            return this;
        }

        List<UUID> owners = tx.sql()
                .query(narrow(tx, "select distinct schedule_id from cron.dead_letter"), row -> row.id("schedule_id"));
        if (owners.size() > 1) {
            throw Problem.invalid(
                    ScheduleSelector.NAME,
                    owners.size()
                            + " schedules of that name have dead letters, since it was deleted and made anew; choose one by its id, such as "
                            + owners.get(0));
        }
        return new LetterFilter(
                new ScheduleSelector(null, (owners.isEmpty() ? schedule.named(tx) : owners).get(0)),
                target,
                reason,
                from,
                to);
    }

    /** A task leaves later letters alone, or it would chase those of its own replays. */
    LetterFilter noLaterThan(Instant end) {
        return to != null && to.isBefore(end) ? this : new LetterFilter(schedule, target, reason, from, end);
    }

    /** Adds its conditions to a select from {@code cron.dead_letter}. */
    Sql narrow(Tx tx, String select) {
        return schedule.in(tx)
                .apply(Sql.inEnvironment(select))
                .where("target = ?", target)
                .whereWord("reason", reason)
                .madeBetween(from, to);
    }

    JsonObject view() {
        return new JsonObject()
                .put("target", target)
                .put("schedule_id", schedule.id())
                .put("reason", reason)
                .put("from", from)
                .put("to", to);
    }
}

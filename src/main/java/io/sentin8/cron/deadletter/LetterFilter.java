package io.sentin8.cron.deadletter;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.target.QueueName;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which dead letters a list or a task is about. The times are those at which they were made, both inclusive. */
record LetterFilter(
        @Nullable String target,
        @Nullable UUID scheduleId,
        @Nullable Failure reason,
        @Nullable Instant from,
        @Nullable Instant to) {
    private static final Function<String, Failure> REASONS = Words.oneOf(List.of(Failure.values()));

    static LetterFilter from(Fields fields) {
        return new LetterFilter(
                fields.text("target", text -> text.strip().equals(LetterTasks.NO_TARGET) ? "" : text.strip()),
                fields.text("schedule_id", Formats::id),
                fields.text("reason", REASONS),
                fields.text("from", Formats::instant),
                fields.text("to", Formats::instant));
    }

    static LetterFilter from(Row task) {
        return new LetterFilter(
                task.textOrNull("target"),
                task.idOrNull("schedule_id"),
                task.textOrNull("reason") == null ? null : task.word("reason", Failure.class),
                task.instantOrNull("made_from"),
                task.instant("made_to"));
    }

    /** A list just comes back empty, but an action that can match nothing would seem to have worked. */
    void rejectSlips(Fields fields) {
        fields.rejectEmpty(List.of("target", "schedule_id", "reason", "from", "to"));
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
        return target != null
                || scheduleId != null
                || reason != null
                || from != null
                || (to != null && to.isBefore(now));
    }

    /** A task leaves later letters alone, or it would chase those of its own replays. */
    LetterFilter noLaterThan(Instant now) {
        return to != null && to.isBefore(now) ? this : new LetterFilter(target, scheduleId, reason, from, now);
    }

    Sql narrow(Sql letters) {
        return letters.where("schedule_id = ?", scheduleId)
                .where("target = ?", target)
                .whereWord("reason", reason)
                .madeBetween(from, to);
    }

    JsonObject view() {
        return new JsonObject()
                .put("target", target)
                .put("schedule_id", scheduleId)
                .put("reason", reason)
                .put("from", from)
                .put("to", to);
    }
}

package io.sentin8.cron.schedule;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.callback.Targets;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.CronExpression;
import io.sentin8.cron.timing.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which schedules a list or a bulk action is about. */
public final class ScheduleFilter {
    public static final List<String> FIELDS = List.of(
            "name", "status", "schedule_type", "label", "target", "queue", "overdue", "cron_expression", "interval_ms");

    private final List<UnaryOperator<Sql>> conditions = new ArrayList<>();
    private final @Nullable String target;

    ScheduleFilter(Fields query) {
        ScheduleStatus status = query.text("status", Words.oneOf(List.of(ScheduleStatus.values())));
        Timing.Type type = query.text(TimingFields.TYPE, TimingFields.TYPES);
        conditions.add(sql -> sql.whereWord("status", status).whereWord(TimingFields.TYPE, type));
        if (status != ScheduleStatus.DELETED) {
            conditions.add(sql -> sql.where("status <> 'deleted'", List.of()));
        }
        String prefix = query.text("name", text -> text.strip().toLowerCase(Locale.ROOT));
        if (prefix != null) {
            conditions.add(sql -> sql.where("name >= ? and name < ? || chr(127)", List.of(prefix, prefix)));
        }
        if (query.has("overdue")) {
            String condition =
                    query.flag("overdue") ? "overdue" : "not overdue"; // spelled out, to match the partial index
            conditions.add(sql -> sql.where(condition, List.of()));
        }
        query.texts("label", ScheduleFilter::pair).forEach(pair -> where(LabelIndex.HAS_LABEL, pair));
        where("address = ?", query.text("queue", name -> QueueName.parse(name).target()));
        where(
                "upper(cron_expression) = upper(?)",
                query.text("cron_expression", text -> CronExpression.parse(text).text()));
        where("interval_ms = ?", query.integer("interval_ms", 1, Long.MAX_VALUE));
        target = query.text("target", Formats::name);
    }

    /** Apart from the rest, since to a bulk pause that field is the reason to give. */
    ScheduleFilter pausedFor(Fields query) {
        where("status = 'paused' and pause_reason = ?", query.text("pause_reason", text -> text));
        return this;
    }

    private void where(String condition, @Nullable Object value) {
        conditions.add(sql -> sql.where(condition, value));
    }

    private static String pair(String label) {
        if (label.indexOf('=') < 1) {
            throw new InvalidValue("must be key=value");
        }
        return label;
    }

    /** A list just comes back empty, but an action on a mistyped target would seem to have worked. */
    void rejectUnknownTarget(Tx tx, Fields query) {
        if (target != null && !Targets.byAddress(tx).containsValue(target)) {
            query.reject("target", "this environment has no target named " + target);
        }
    }

    /** For a query that joins a schedule with its state. */
    Sql narrow(Tx tx, Sql schedules) {
        Sql narrowed = schedules;
        for (UnaryOperator<Sql> condition : conditions) {
            narrowed = condition.apply(narrowed);
        }
        return target == null ? narrowed : Targets.usedBy(tx, target, narrowed);
    }
}

package io.sentin8.cron.catalogue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Sql;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.schedule.LabelIndex;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.target.Stranded;
import io.sentin8.cron.target.Targets;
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
            "name",
            "status",
            "schedule_type",
            "label",
            "target",
            "queue",
            "overdue",
            "stranded",
            "cron_expression",
            "interval_ms");

    /** So many schedules can be looked up one by one in a few milliseconds. */
    static final int FEW = 2_000;

    /** Joins a query whose table {@code found} has a schedule's id. */
    static final String BY_ID =
            "lateral (select * from cron.schedule where env = cron.env() and id = found.id limit 1) schedule";

    private static final int MOST_COUNTED = 5 * FEW;
    private static final String IS_OVERDUE =
            "(select overdue from cron.schedule_state where env = cron.env() and id = schedule.id order by generation desc limit 1)";

    /** The order is the partial index's own, so the planner takes that index even without statistics. */
    private static final String OVERDUE =
            "select id from cron.schedule_state where env = cron.env() and overdue order by paused";

    /**
     * A condition that reads another table for each schedule.
     *
     * @param ids selects all the schedules that meet it, if an index has them
     */
    private record Lookup(String condition, @Nullable String ids, List<Object> values) {
        Sql select() {
            return new Sql(requireNonNull(ids), values);
        }
    }

    /** A query of all the matches, and whether it is known to read few schedules. */
    public record Candidates(Sql matches, boolean few) {}

    private final List<UnaryOperator<Sql>> conditions = new ArrayList<>();
    private final List<Lookup> lookups = new ArrayList<>();
    private final @Nullable ScheduleStatus status;
    private final @Nullable String target;

    /** Whether it has a condition on a column other than the status. */
    private boolean selective;

    public ScheduleFilter(Fields query) {
        status = query.text("status", Words.oneOf(List.of(ScheduleStatus.values())));
        Timing.Type type = query.text(TimingFields.TYPE, TimingFields.TYPES);
        conditions.add(sql -> sql.whereWord("status", status).whereWord(TimingFields.TYPE, type));
        selective = type != null;
        if (status != ScheduleStatus.DELETED) {
            conditions.add(sql -> sql.where("status <> 'deleted'", List.of()));
        }
        String prefix = query.text("name", text -> text.strip().toLowerCase(Locale.ROOT));
        if (prefix != null) {
            conditions.add(sql -> sql.where("name >= ? and name < ? || chr(127)", List.of(prefix, prefix)));
            selective = true;
        }
        flag(query, "overdue", IS_OVERDUE, OVERDUE);
        flag(query, "stranded", Stranded.CONDITION, Stranded.ALL);
        query.texts("label", ScheduleFilter::pair)
                .forEach(pair -> lookups.add(new Lookup(LabelIndex.HAS_LABEL, LabelIndex.WITH_LABEL, List.of(pair))));
        where("address = ?", query.text("queue", name -> QueueName.parse(name).target()));
        // These two have no index, but their type has.
        where(
                "schedule_type = 'cron' and upper(cron_expression) = upper(?)",
                query.text("cron_expression", text -> CronExpression.parse(text).text()));
        where("schedule_type = 'interval' and interval_ms = ?", query.integer("interval_ms", 1, Long.MAX_VALUE));
        target = query.text("target", Formats::name);
    }

    static Sql all() {
        return Sql.inEnvironment("select * from cron.schedule");
    }

    /** Apart from the rest, since to a bulk pause that field is the reason to give. */
    public ScheduleFilter pausedFor(Fields query) {
        where("status = 'paused' and pause_reason = ?", query.text("pause_reason", text -> text));
        return this;
    }

    /** For an action that applies to one status only. */
    public ScheduleFilter only(ScheduleStatus wanted) {
        conditions.add(sql -> sql.whereWord("status", wanted));
        return this;
    }

    /** Whether it says more than the status that an action implies anyway. */
    public boolean narrows(ScheduleStatus implied) {
        return (status != null && status != implied) || narrowsBeyondStatus();
    }

    boolean isEmpty() {
        return status == null && lookups.isEmpty() && !narrowsBeyondStatus();
    }

    /** Nearly every schedule is neither overdue nor stranded, so saying that picks none out. */
    private boolean narrowsBeyondStatus() {
        return selective || target != null || hasIndexedLookup();
    }

    private void where(String condition, @Nullable Object value) {
        conditions.add(sql -> sql.where(condition, value));
        selective |= value != null;
    }

    private void flag(Fields query, String name, String condition, String ids) {
        if (query.has(name)) {
            lookups.add(
                    query.flag(name)
                            ? new Lookup(condition, ids, List.of())
                            : new Lookup("not " + condition, null, List.of()));
        }
    }

    private static String pair(String label) {
        if (label.indexOf('=') < 1) {
            throw new InvalidValue("must be key=value");
        }
        return label;
    }

    /** A list just comes back empty, but an action on a mistyped target would seem to have worked. */
    public void rejectUnknownTarget(Tx tx, Fields query) {
        if (target != null && !Targets.byAddress(tx).containsValue(target)) {
            query.reject("target", "this environment has no target named " + target);
        }
    }

    /** Whether an index apart from those of its columns can find its matches. */
    boolean hasIndexedLookup() {
        return lookups.stream().anyMatch(lookup -> lookup.ids() != null);
    }

    /** Adds the conditions on a schedule's own columns, to a query whose table is named schedule. */
    Sql byColumns(Tx tx, Sql schedules) {
        Sql narrowed = schedules;
        for (UnaryOperator<Sql> condition : conditions) {
            narrowed = condition.apply(narrowed);
        }
        return target == null ? narrowed : Targets.usedBy(tx, target, narrowed);
    }

    /** Adds the other conditions. */
    Sql byLookups(Sql schedules) {
        lookups.forEach(lookup -> schedules.where(lookup.condition(), lookup.values()));
        return schedules;
    }

    /** Tests each row of {@code cron.schedule} that the planner picks. */
    public Sql matches(Tx tx) {
        return byLookups(byColumns(tx, all()));
    }

    /**
     * Finds the matches by the index that has the fewest entries for them. The planner cannot tell which that is: it
     * has no statistics across tables, and none at all of a new environment.
     */
    public Candidates candidates(Tx tx) {
        Lookup best = null;
        long fewest = Long.MAX_VALUE;
        for (Lookup lookup : lookups) {
            long count = lookup.ids() == null || fewest <= FEW ? fewest : count(tx, lookup.select());
            if (count < fewest) {
                best = lookup;
                fewest = count;
            }
        }
        if (best == null) {
            return new Candidates(matches(tx), false);
        }
        long byColumns = fewest <= FEW ? fewest : count(tx, byColumns(tx, all()));
        if (byColumns < fewest) {
            return new Candidates(matches(tx), byColumns <= FEW);
        }
        Sql found = byColumns(tx, best.select().inside("select schedule.* from (", " offset 0) found, " + BY_ID));
        for (Lookup other : lookups) {
            if (!other.equals(best)) {
                found.where(other.condition(), other.values());
            }
        }
        return new Candidates(found, fewest <= FEW);
    }

    private static long count(Tx tx, Sql rows) {
        Sql counting = rows.inside("select count(*) from (", " limit " + MOST_COUNTED + ") counted");
        return tx.sql().query(counting, "1", 1, row -> row.bigint("count")).get(0);
    }
}

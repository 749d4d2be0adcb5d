package io.sentin8.cron.catalogue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Sql;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.schedule.LabelIndex;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.target.Stranded;
import io.sentin8.cron.target.Targets;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.CronExpression;
import io.sentin8.cron.timing.Timing;
import io.sentin8.cron.timing.Zones;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which schedules a list or a bulk action is about. */
public final class ScheduleFilter {
    /** Why a schedule is paused. It is a filter except to a bulk pause, where it is the reason to give. */
    public static final String PAUSE_REASON = "pause_reason";

    public static final String STATUS = "status";

    public static final String LIVE_AT = "live_at";

    public static final List<Filter> FILTERS =
            Filters.declaredBy(filters -> new ScheduleFilter(filters).pausedFor(filters));

    /** So many schedules can be looked up one by one in a few milliseconds. */
    static final int FEW = 2_000;

    /** Joins a query whose table {@code found} has a schedule's id. */
    static final String BY_ID =
            "lateral (select * from cron.schedule where env = cron.env() and id = found.id limit 1) schedule";

    private static final int MOST_COUNTED = 5 * FEW;

    /** Takes the minute's start and end, twice. */
    private static final String LIVE_IN_MINUTE = """
            (status = 'active' or (status = 'paused' and resume_at is not null)) and case
                when run_at is not null then %1$s >= ? and %1$s < ?
                else (ends_at is null or ends_at + jitter_ms * interval '1 ms' >= ?) and (greatest(starts_at, resume_at) < ?) is not false
            end""".formatted(Rules.ONE_SHOT_FIRE);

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
    private final @Nullable NameSearch search;

    /** Whether it has a condition on a column other than the status. */
    private boolean selective;

    public ScheduleFilter(Filters filters) {
        search = filters.text("search", "Name contains", ValueKind.TEXT, NameSearch::of);
        status = filters.choice(STATUS, "Status", List.of(ScheduleStatus.values()), "Not deleted");
        Filters rare = filters.rare();
        Timing.Type type = rare.choice(TimingFields.TYPE, "Type", List.of(Timing.Type.values()));
        conditions.add(sql -> sql.whereWord("status", status).whereWord(TimingFields.TYPE, type));
        selective = type != null;
        if (status != ScheduleStatus.DELETED) {
            conditions.add(sql -> sql.where("status <> 'deleted'", List.of()));
        }
        filters.texts("label", "Label", ValueKind.LABEL, ScheduleFilter::pair)
                .forEach(pair -> lookups.add(new Lookup(LabelIndex.HAS_LABEL, LabelIndex.WITH_LABEL, List.of(pair))));
        target = filters.text("target", "Target", ValueKind.TARGET, Formats::typedName);
        where(
                "address = ?",
                filters.text(
                        "queue", "Queue", ValueKind.QUEUE, name -> new QueueName(Formats.typedName(name)).target()));
        where(
                "name >= ? and name < ? || chr(127)",
                rare.text("name", "Name starts with", ValueKind.TEXT, Formats::folded),
                prefix -> List.of(prefix, prefix));
        lookUp(rare.flag("overdue", "Past its success deadline"), IS_OVERDUE, OVERDUE);
        lookUp(rare.flag("stranded", "Without a target"), Stranded.CONDITION, Stranded.ALL);
        // These have no index, but their type has.
        where(
                "schedule_type = 'cron' and upper(cron_expression) = upper(?)",
                rare.text(
                        "cron_expression",
                        "Cron expression",
                        ValueKind.TEXT,
                        text -> CronExpression.parse(text).text()));
        where(
                "schedule_type = 'cron' and timezone = ?",
                rare.text("timezone", "Time zone", ValueKind.ZONE, Zones::name));
        where("schedule_type = 'interval' and interval_ms = ?", rare.positive("interval_ms", "Interval, ms"));
        where(
                LIVE_IN_MINUTE,
                rare.text(LIVE_AT, "In force in the minute from", ValueKind.TIME, Formats::instant),
                start -> List.of(start, start.plusSeconds(60), start, start.plusSeconds(60)));
        if (search != null) { // last, since it is the dearest to look up, and a shorter list spares that
            lookups.add(new Lookup(NameSearch.CONDITION, NameSearch.ids(status), List.of(search.pattern())));
        }
    }

    static Sql all() {
        return Sql.inEnvironment("select * from cron.schedule");
    }

    public ScheduleFilter pausedFor(Filters filters) {
        where(
                "status = 'paused' and pause_reason = ?",
                filters.text(PAUSE_REASON, "Paused for", ValueKind.TEXT, text -> text));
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

    /** The search, if that is all that it has. */
    Optional<NameSearch> searchAlone() {
        return Optional.ofNullable(search)
                .filter(any -> status == null && !selective && target == null && lookups.size() == 1);
    }

    /** Nearly every schedule is neither overdue nor stranded, so saying that picks none out. */
    private boolean narrowsBeyondStatus() {
        return selective || target != null || hasIndexedLookup();
    }

    private void where(String condition, @Nullable Object value) {
        where(condition, value, List::of);
    }

    private <T> void where(String condition, @Nullable T value, Function<T, List<Object>> arguments) {
        if (value != null) {
            conditions.add(sql -> sql.where(condition, arguments.apply(value)));
            selective = true;
        }
    }

    private void lookUp(@Nullable Boolean wanted, String condition, String ids) {
        if (wanted != null) {
            lookups.add(
                    wanted ? new Lookup(condition, ids, List.of()) : new Lookup("not " + condition, null, List.of()));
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
        List<UUID> ids = List.of();
        long fewest = Long.MAX_VALUE;
        for (Lookup lookup : lookups) {
            if (lookup.ids() != null && fewest > FEW) {
                List<UUID> first = tx.sql()
                        .query(
                                lookup.select().inside("select id from (", " limit " + MOST_COUNTED + ") first"),
                                "1",
                                MOST_COUNTED,
                                row -> row.id("id"));
                if (first.size() < fewest) {
                    best = lookup;
                    ids = first;
                    fewest = first.size();
                }
            }
        }
        if (best == null) {
            return new Candidates(matches(tx), false);
        }
        long byColumns = fewest <= FEW ? fewest : count(tx, byColumns(tx, all()));
        if (byColumns < fewest) {
            return new Candidates(matches(tx), byColumns <= FEW);
        }
        Sql source = fewest < MOST_COUNTED
                ? new Sql("select unnest(?::uuid[]) as id", List.of(SqlArray.ids(ids)))
                : best.select();
        Sql found = byColumns(tx, source.inside("select schedule.* from (", " offset 0) found, " + BY_ID));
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

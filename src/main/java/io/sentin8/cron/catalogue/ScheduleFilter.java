package io.sentin8.cron.catalogue;

import io.sentin8.cron.db.Sql;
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

    /** A query of all the matches, and whether it is known to read few schedules. */
    public record Candidates(Sql matches, boolean few) {}

    private final List<UnaryOperator<Sql>> conditions = new ArrayList<>();
    private final Lookups lookups = new Lookups();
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
                .forEach(pair -> lookups.add(LabelIndex.HAS_LABEL, LabelIndex.WITH_LABEL, pair));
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
            lookups.add(NameSearch.CONDITION, NameSearch.ids(status), search.pattern());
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
        return status == null && lookups.size() == 0 && !narrowsBeyondStatus();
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
            lookups.add(wanted ? condition : "not " + condition, wanted ? ids : null);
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

    boolean hasIndexedLookup() {
        return lookups.hasIndex();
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
        return lookups.narrow(schedules);
    }

    /** Tests each row of {@code cron.schedule} that the planner picks. */
    public Sql matches(Tx tx) {
        return byLookups(byColumns(tx, all()));
    }

    public Candidates candidates(Tx tx) {
        return lookups.candidates(tx, schedules -> byColumns(tx, schedules));
    }
}

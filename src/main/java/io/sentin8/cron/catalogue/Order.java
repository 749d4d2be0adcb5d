package io.sentin8.cron.catalogue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.schedule.Progress;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The orders in which schedules can be listed. Each follows an index, and says where in it a page ends. */
enum Order {
    NAME("name, id", "name >= ? and (name, id) > (?, ?)"),
    NAME_DESC("name desc, id desc", "name <= ? and (name, id) < (?, ?)"),
    NEWEST("id desc", "id < ?"),
    /** Only schedules that have a next fire. */
    NEXT_RUN_AT("due_at", "due_at >= ?"),
    /** The same under a filter. Its pages may be sorted rather than read from the index, so ties need an order. */
    NEXT_RUN_AT_FILTERED("due_at, id", "due_at >= ? and (due_at, id) > (?, ?)");

    private static final String HAS_NEXT_FIRE = "not paused and due_at is not null";

    private final String columns;
    private final String past;

    Order(String columns, String past) {
        this.columns = columns;
        this.past = past;
    }

    /** A cursor's values: those that the condition takes, and how many rows to pass over after it. */
    record Place(List<Object> values, int offset) {}

    Place place(String key) {
        String[] parts = key.split(" ", 2);
        String last = parts[parts.length - 1];
        return switch (this) {
            case NAME, NAME_DESC -> new Place(List.of(Formats.name(parts[0]), parts[0], Formats.id(last)), 0);
            case NEWEST -> new Place(List.of(Formats.id(key)), 0);
            case NEXT_RUN_AT ->
                new Place(List.of(Formats.instant(parts[0])), Integer.parseUnsignedInt(last) & Integer.MAX_VALUE);
            case NEXT_RUN_AT_FILTERED ->
                new Place(List.of(Formats.instant(parts[0]), Formats.instant(parts[0]), Formats.id(last)), 0);
        };
    }

    static Order from(Filters filters) {
        return requireNonNullElse(
                filters.choice("sort", "Sort by", List.of(NAME, NAME_DESC, NEWEST, NEXT_RUN_AT), "Name"), NAME);
    }

    Order under(ScheduleFilter filter) {
        return this == NEXT_RUN_AT && !filter.isEmpty() ? NEXT_RUN_AT_FILTERED : this;
    }

    /**
     * Where the order and the filter lie in different tables, walking the order costs a look-up for each schedule. So
     * it walks only a short way, which fills the page if matches are common, and otherwise sorts the matches.
     */
    Page<Schedule> read(Tx tx, ScheduleFilter filter, Paging<Place> paging) {
        Place after = paging.after();
        if (this == NEXT_RUN_AT) {
            Sql due = Sql.inEnvironment("select * from cron.schedule_state join cron.schedule using (env, id)")
                    .where(HAS_NEXT_FIRE, List.of());
            return paging.rows(tx.sql(), past(due, after), columns + offset(after), keys(after), Schedule::from);
        }
        Optional<NameSearch> search = filter.searchAlone();
        if (search.isPresent() && (this == NAME || this == NAME_DESC)) {
            return page(
                    tx,
                    search.get()
                            .after(after == null ? null : after.values().get(0), this == NAME_DESC, paging.limit() + 1),
                    paging);
        }
        if (this != NEXT_RUN_AT_FILTERED && !filter.hasIndexedLookup()) {
            return page(tx, past(filter.matches(tx), after), paging);
        }
        ScheduleFilter.Candidates candidates = filter.candidates(tx);
        if (!candidates.few()) {
            Page<Schedule> near = page(tx, filter.byLookups(nearest(tx, filter, after)), paging);
            if (near.nextCursor() != null) {
                return near;
            }
        }
        return page(tx, past(sortable(candidates.matches()), after), paging);
    }

    /** The first few schedules in this order, less those that the filter's columns rule out. */
    private Sql nearest(Tx tx, ScheduleFilter filter, @Nullable Place after) {
        if (this != NEXT_RUN_AT_FILTERED) {
            return past(filter.byColumns(tx, ScheduleFilter.all()), after)
                    .inside("select * from (", first(Lookups.FEW) + ") schedule");
        }
        Sql due = past(
                Sql.inEnvironment("select id, due_at from cron.schedule_state").where(HAS_NEXT_FIRE, List.of()), after);
        return filter.byColumns(
                tx, due.inside("select schedule.*, due_at from (", first(Lookups.FEW) + ") found, " + Lookups.BY_ID));
    }

    /** The fence keeps the planner from walking the order after all. */
    private Sql sortable(Sql matches) {
        return this != NEXT_RUN_AT_FILTERED
                ? matches.inside("select * from (", " offset 0) schedule")
                : matches.inside(
                                "select schedule.*, due_at from (",
                                " offset 0) schedule, lateral (select paused, due_at from cron.schedule_state where env = cron.env() and id = schedule.id order by generation desc limit 1) state")
                        .where(HAS_NEXT_FIRE, List.of());
    }

    private Sql past(Sql schedules, @Nullable Place after) {
        return after == null ? schedules : schedules.where(past, after.values());
    }

    private String first(int count) {
        return " order by " + columns + " limit " + count;
    }

    /** Reads the progress of the page's schedules only. */
    private Page<Schedule> page(Tx tx, Sql schedules, Paging<Place> paging) {
        Sql page = schedules.inside("select * from (", first(paging.limit() + 1) + ") schedule, " + Progress.JOIN);
        return paging.rows(tx.sql(), page, columns, keys(paging.after()), Schedule::from);
    }

    /** Those that were counted off may have fired since. */
    private static String offset(@Nullable Place after) {
        return after == null || after.offset() == 0
                ? ""
                : " offset (select count(*) from (select from cron.schedule_state where env = cron.env() and not paused and due_at = '%s' limit %s) tied)"
                        .formatted((Instant) after.values().get(0), after.offset());
    }

    private Function<Row, Object> keys(@Nullable Place after) {
        // Ids in the index of due times would slow every fire, so schedules that are due together are counted off.
        Map<Object, Integer> seen =
                new HashMap<>(after == null ? Map.of() : Map.of(after.values().get(0), after.offset()));
        return row -> switch (this) {
            case NAME, NAME_DESC -> row.text("name") + " " + row.id("id");
            case NEWEST -> row.id("id");
            case NEXT_RUN_AT -> row.instant("due_at") + " " + seen.merge(row.instant("due_at"), 1, Integer::sum);
            case NEXT_RUN_AT_FILTERED -> row.instant("due_at") + " " + row.id("id");
        };
    }
}

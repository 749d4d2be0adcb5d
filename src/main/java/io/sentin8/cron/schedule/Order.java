package io.sentin8.cron.schedule;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Session;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Words;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The orders in which schedules can be listed. Each follows an index, and says where in it a page ends. */
enum Order {
    NAME("name, id", "name >= ? and (name, id) > (?, ?)"),
    NAME_DESC("name desc, id desc", "name <= ? and (name, id) < (?, ?)"),
    NEWEST("id desc", "id < ?"),
    /** Only schedules that have a next fire. */
    NEXT_RUN_AT("due_at", "due_at >= ?");

    static final Function<String, Order> PARSER = Words.oneOf(List.of(values()));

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
        };
    }

    Sql select() {
        return this == NEXT_RUN_AT
                ? new Sql("select * from cron.schedule_state join cron.schedule using (env, id)")
                        .where("not paused and due_at is not null", List.of())
                : new Sql(Schedule.SELECT);
    }

    Page read(Session session, Sql schedules, Paging<Place> paging) {
        Place after = paging.after();
        if (after != null) {
            schedules.where(past, after.values());
        }
        return paging.rows(session, schedules, columns + offset(after), keys(after), Schedule::from);
    }

    /** Those that were counted off may have fired since. */
    private static String offset(@Nullable Place after) {
        return after == null || after.offset() == 0
                ? ""
                : " offset (select count(*) from (select from cron.schedule_state where not paused and due_at = '%s' limit %s) tied)"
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
        };
    }
}

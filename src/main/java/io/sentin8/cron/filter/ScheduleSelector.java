package io.sentin8.cron.filter;

import io.sentin8.cron.db.Sql;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Tx;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose jobs, dead letters or audit entries are wanted. A name takes in the deleted schedules that had it too. */
public record ScheduleSelector(
        @Nullable String name, @Nullable UUID id) {
    public static final String NAME = "schedule_name";
    public static final String ID = "schedule_id";

    /** Naming every status lets it use the one index that has deleted schedules' names. */
    private static final String NAMED = """
            select id from cron.schedule
            where env = cron.env() and status in ('active', 'paused', 'finished', 'deleted') and name = ? order by status, name, id""";

    public static ScheduleSelector from(Filters filters) {
        return new ScheduleSelector(
                filters.text(NAME, "Schedule", ValueKind.SCHEDULE, Formats::typedName),
                filters.rare().text(ID, "Schedule id", ValueKind.TEXT, Formats::id));
    }

    public boolean isSet() {
        return name != null || id != null;
    }

    /** The schedules that have the name. A part of a name is refused, since its empty list would read as all being well. */
    public List<UUID> named(Tx tx) {
        List<UUID> named = tx.sql().query(NAMED, row -> row.id("id"), name);
        if (named.isEmpty()) {
            throw Problem.invalid(NAME, "no schedule is named " + name + "; give a whole name");
        }
        if (id != null && !named.contains(id)) {
            throw Problem.invalid(ID, "is not that of a schedule named " + name);
        }
        return id == null ? named : List.of(id);
    }

    /** What narrows a query whose table has a {@code schedule_id}. One schedule's rows are in order in an index. */
    public UnaryOperator<Sql> in(Tx tx) {
        List<UUID> ids = name == null ? Stream.ofNullable(id).toList() : named(tx);
        return rows -> switch (ids.size()) {
            case 0 -> rows;
            case 1 -> rows.where("schedule_id = ?", ids.get(0));
            default -> rows.where("schedule_id = any(?::uuid[])", SqlArray.ids(ids));
        };
    }
}

package io.sentin8.cron.catalogue;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Sql;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.tenant.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A filter's conditions that are not a plain test of a schedule's row, and the choice of which to start from. */
final class Lookups {
    /** So many schedules can be looked up one by one in a few milliseconds. */
    static final int FEW = 2_000;

    /** Joins a query whose table {@code found} has a schedule's id. */
    static final String BY_ID =
            "lateral (select * from cron.schedule where env = cron.env() and id = found.id limit 1) schedule";

    private static final int MOST_COUNTED = 5 * FEW;

    /** A condition on one schedule, and if an index has them, a select of all the schedules that meet it. */
    private record Lookup(String condition, @Nullable String ids, List<Object> values) {
        Sql select() {
            return new Sql(requireNonNull(ids), values);
        }
    }

    private final List<Lookup> all = new ArrayList<>();

    void add(String condition, @Nullable String ids, Object... values) {
        all.add(new Lookup(condition, ids, List.of(values)));
    }

    int size() {
        return all.size();
    }

    /** Whether an index apart from those of a schedule's columns can find the matches. */
    boolean hasIndex() {
        return all.stream().anyMatch(lookup -> lookup.ids() != null);
    }

    Sql narrow(Sql schedules) {
        all.forEach(lookup -> schedules.where(lookup.condition(), lookup.values()));
        return schedules;
    }

    /**
     * Finds the matches by the index that has the fewest entries for them. The planner cannot tell which that is: it
     * has no statistics across tables, and none at all of a new environment.
     */
    ScheduleFilter.Candidates candidates(Tx tx, UnaryOperator<Sql> byColumns) {
        Lookup best = null;
        List<UUID> ids = List.of();
        for (Lookup lookup : all) {
            if (lookup.ids() != null && (best == null || ids.size() > FEW)) {
                List<UUID> first = tx.sql()
                        .query(
                                lookup.select().inside("select id from (", " limit " + MOST_COUNTED + ") first"),
                                "1",
                                MOST_COUNTED,
                                row -> row.id("id"));
                if (best == null || first.size() < ids.size()) {
                    best = lookup;
                    ids = first;
                }
            }
        }
        long ofColumns =
                best == null || ids.size() <= FEW ? Long.MAX_VALUE : count(tx, byColumns.apply(ScheduleFilter.all()));
        if (best == null || ofColumns < ids.size()) {
            return new ScheduleFilter.Candidates(narrow(byColumns.apply(ScheduleFilter.all())), ofColumns <= FEW);
        }
        Sql source = ids.size() < MOST_COUNTED
                ? new Sql("select unnest(?::uuid[]) as id", List.of(SqlArray.ids(ids)))
                : best.select();
        Sql found = byColumns.apply(source.inside("select schedule.* from (", " offset 0) found, " + BY_ID));
        for (Lookup other : all) {
            if (!other.equals(best)) {
                found.where(other.condition(), other.values());
            }
        }
        return new ScheduleFilter.Candidates(found, ids.size() <= FEW);
    }

    private static long count(Tx tx, Sql rows) {
        Sql counting = rows.inside("select count(*) from (", " limit " + MOST_COUNTED + ") counted");
        return tx.sql().query(counting, "1", 1, row -> row.bigint("count")).get(0);
    }
}

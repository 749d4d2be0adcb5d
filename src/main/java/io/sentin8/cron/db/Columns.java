package io.sentin8.cron.db;

import io.sentin8.cron.json.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shows a list of objects to SQL as a table named {@code new}, with one array for each column. One statement then
 * serves a batch of any size. The first column must have no nulls.
 */
public final class Columns<T> {
    private record Column<T>(String name, SqlArray.Type type, Function<T, ? extends @Nullable Object> value) {}

    private final List<Column<T>> columns = new ArrayList<>();

    public Columns<T> text(String name, Function<T, @Nullable String> value) {
        return add(name, SqlArray.Type.TEXT, value);
    }

    public Columns<T> word(String name, Function<T, Enum<?>> value) {
        return text(name, item -> Words.of(value.apply(item)));
    }

    public Columns<T> id(String name, Function<T, @Nullable UUID> value) {
        return add(name, SqlArray.Type.UUID, value);
    }

    public Columns<T> instant(String name, Function<T, @Nullable Instant> value) {
        return add(name, SqlArray.Type.TIMESTAMPTZ, value);
    }

    public Columns<T> integer(String name, Function<T, @Nullable Integer> value) {
        return add(name, SqlArray.Type.INT4, value);
    }

    public Columns<T> bigint(String name, Function<T, @Nullable Long> value) {
        return add(name, SqlArray.Type.INT8, value);
    }

    public Columns<T> flag(String name, Predicate<T> value) {
        return add(name, SqlArray.Type.BOOL, value::test);
    }

    /** Where the item's row was read, or null if the transaction has written it since. It spares a write the look-up. */
    public Columns<T> address(Function<T, @Nullable RowAddress> value) {
        return add("read_at", SqlArray.Type.TID, value);
    }

    public Columns<T> all(Columns<T> others) {
        columns.addAll(others.columns);
        return this;
    }

    /** The columns of a part of each item. */
    public <P> Columns<T> all(Columns<P> others, Function<T, P> part) {
        others.columns.forEach(column ->
                add(column.name(), column.type(), item -> column.value().apply(part.apply(item))));
        return this;
    }

    private Columns<T> add(String name, SqlArray.Type type, Function<T, ? extends @Nullable Object> value) {
        columns.add(new Column<>(name, type, value));
        return this;
    }

    /** The {@code set} clause that copies every column. */
    public String assignments() {
        return joined(column -> column.name() + " = new." + column.name());
    }

    public BatchStatement<T> inserting(String table) {
        return into("insert into " + table + " (:columns) select * from :new");
    }

    /** Updates each item's row of a table: the one that meets the condition, which names that row {@code old} and the item {@code new}. */
    public BatchStatement<T> updating(String table, String condition, String assignments) {
        return into("update " + table + " old set " + assignments + " from " + located(table, condition));
    }

    public BatchStatement<T> deleting(String table, String condition) {
        return into("delete from " + table + " old using " + located(table, condition));
    }

    /** Finds each row by itself and joins on its address. Joined on its key, a table that looks empty would be scanned. */
    private String located(String table, String condition) {
        String lookUp = "(select ctid from " + table + " old where " + condition + " limit 1)";
        String found = " as address from :new offset 0) new where old.ctid = new.address";
        if (columns.stream().noneMatch(column -> column.type() == SqlArray.Type.TID)) {
            return "(select *, " + lookUp + found;
        }
        // Another row may lie at a known address by now. In this form the condition cannot tempt the planner to an
        // index.
        return "(select *, coalesce(read_at, " + lookUp + ")" + found + " and (" + condition + ") is true";
    }

    /** A statement in which {@code :new} stands for this table, and {@code :columns} for its names. */
    public BatchStatement<T> into(String sql) {
        return new BatchStatement<>(
                sql.replace(":new", table("")).replace(":columns", joined(Column::name)), this::arrays);
    }

    /** A query that looks up rows for each item. It names this table as {@code new}, and may have a limit. */
    public BatchQuery<T> lookingUp(String rowsOfOneItem) {
        return new BatchQuery<>(
                "select new.item, found.* from " + table(", generate_series(0, ?::int4) as item") + ", lateral ("
                        + rowsOfOneItem + ") found limit ?",
                this::arrays);
    }

    /** In a select list, unnest hands out its values without first storing them all. */
    private String table(String more) {
        return "(select " + joined(column -> "unnest(?::" + Words.of(column.type()) + "[]) as " + column.name()) + more
                + ") new";
    }

    private List<Object> arrays(List<T> items) {
        List<Object> arrays = new ArrayList<>();
        columns.forEach(column -> arrays.add(new SqlArray(column.type(), items, column.value())));
        return arrays;
    }

    private String joined(Function<Column<T>, String> part) {
        return columns.stream().map(part).collect(Collectors.joining(", "));
    }
}

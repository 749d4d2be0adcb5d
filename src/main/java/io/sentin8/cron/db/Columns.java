package io.sentin8.cron.db;

import io.sentin8.cron.json.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shows a list of objects to SQL as a table named {@code new}, with one array for each column. One statement then
 * serves a batch of any size.
 */
public final class Columns<T> {
    private record Column<T>(String name, String type, Function<List<T>, SqlArray> values) {}

    private final List<Column<T>> columns = new ArrayList<>();

    public Columns<T> text(String name, Function<T, @Nullable String> value) {
        return add(name, "text", String[]::new, value);
    }

    public Columns<T> word(String name, Function<T, Enum<?>> value) {
        return text(name, item -> Words.of(value.apply(item)));
    }

    public Columns<T> id(String name, Function<T, @Nullable UUID> value) {
        return add(name, "uuid", UUID[]::new, value);
    }

    public Columns<T> instant(String name, Function<T, @Nullable Instant> value) {
        return add(name, "timestamptz", Instant[]::new, value);
    }

    public Columns<T> integer(String name, Function<T, @Nullable Integer> value) {
        return add(name, "int4", Integer[]::new, value);
    }

    public Columns<T> bigint(String name, Function<T, @Nullable Long> value) {
        return add(name, "int8", Long[]::new, value);
    }

    public Columns<T> flag(String name, Predicate<T> value) {
        return add(name, "bool", Boolean[]::new, value::test);
    }

    public Columns<T> all(Columns<T> others) {
        columns.addAll(others.columns);
        return this;
    }

    private <V> Columns<T> add(String name, String type, IntFunction<V[]> array, Function<T, @Nullable V> value) {
        columns.add(new Column<>(name, type, items -> {
            @Nullable V[] values = array.apply(items.size());
            Arrays.setAll(values, index -> value.apply(items.get(index)));
            return new SqlArray(type, values);
        }));
        return this;
    }

    /** The columns' names, with commas between. */
    public String names() {
        return joined(Column::name);
    }

    /** The {@code set} clause that copies every column. */
    public String assignments() {
        return joined(column -> column.name() + " = new." + column.name());
    }

    /** Updates each item's row of a table: the one that meets the condition, which names this table as {@code new}. */
    public BatchStatement<T> updating(String table, String condition, String assignments) {
        return into("update " + table + " old set " + assignments + " from " + located(table, condition));
    }

    public BatchStatement<T> deleting(String table, String condition) {
        return into("delete from " + table + " old using " + located(table, condition));
    }

    /** Finds each row by itself and joins on its address. Joined on its key, a table that looks empty would be scanned. */
    private static String located(String table, String condition) {
        return "(select *, (select ctid from " + table + " where " + condition + ") as address from :new offset 0) new"
                + " where old.ctid = new.address";
    }

    private String joined(Function<Column<T>, String> part) {
        return columns.stream().map(part).collect(Collectors.joining(", "));
    }

    /** A statement in which {@code :new} stands for this table, and {@code :columns} for its names. */
    public BatchStatement<T> into(String sql) {
        String table = "unnest(" + joined(column -> "?::" + column.type() + "[]") + ") as new(" + names() + ")";
        return new BatchStatement<>(
                sql.replace(":new", table).replace(":columns", names()),
                items -> columns.stream()
                        .map(column -> column.values().apply(items))
                        .toArray());
    }
}

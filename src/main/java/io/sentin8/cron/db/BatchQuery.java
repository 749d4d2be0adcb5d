package io.sentin8.cron.db;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A query that looks up rows for each item of a list. They come in the order of the items. */
public record BatchQuery<T>(String sql, Function<List<T>, List<Object>> arrays) {
    /** Stops at so many rows, and does not look at the items after them. */
    public void forEach(int rows, Session session, List<T> items, BiConsumer<T, Row> reader, Object... arguments) {
        if (!items.isEmpty()) {
            List<Object> all = arrays.apply(items);
            all.add(items.size() - 1);
            all.addAll(Arrays.asList(arguments));
            all.add(rows);
            session.forEach(sql, all, row -> reader.accept(items.get(row.integer("item")), row));
        }
    }

    public <R> List<R> run(Session session, List<T> items, BiFunction<T, Row, R> mapper, Object... arguments) {
        List<R> found = new ArrayList<>();
        forEach(Integer.MAX_VALUE, session, items, (item, row) -> found.add(mapper.apply(item, row)), arguments);
        return found;
    }
}

package io.sentin8.cron.db;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The first items of a list that has no pages, and how many it leaves out. */
public record Top<T>(List<T> items, long leftOut) {
    /** The query counts its own rows, in a column {@code total}. */
    public static <T> Top<T> read(Session session, Sql sql, String order, int most, Function<Row, T> item) {
        List<Map.Entry<T, Long>> rows =
                session.query(sql, order, most, row -> Map.entry(item.apply(row), row.bigint("total")));
        return new Top<>(
                rows.stream().map(Map.Entry::getKey).toList(),
                rows.isEmpty() ? 0 : rows.get(0).getValue() - rows.size());
    }

    public static <T> Top<T> of(Stream<T> all, int most) {
        List<T> items = all.toList();
        return new Top<>(items.subList(0, Math.min(most, items.size())), Math.max(0, items.size() - most));
    }
}

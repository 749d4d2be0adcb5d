package io.sentin8.cron.db;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.ToIntFunction;

/** Splits work into parts that each fit a statement or a transaction. */
public final class Parts {
    private Parts() {}

    public static <T> List<List<T>> byCount(Collection<T> items, int most) {
        return byWeight(items, item -> 1, most);
    }

    /** Keeps the order. A part ends with the item that brings it to the limit. */
    public static <T> List<List<T>> byWeight(Collection<T> items, ToIntFunction<T> weight, int limit) {
        List<List<T>> parts = new ArrayList<>();
        long filled = limit;
        for (T item : items) {
            if (filled >= limit) {
                parts.add(new ArrayList<>());
                filled = 0;
            }
            parts.get(parts.size() - 1).add(item);
            filled += weight.applyAsInt(item);
        }
        return parts;
    }
}

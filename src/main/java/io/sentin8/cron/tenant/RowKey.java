package io.sentin8.cron.tenant;

import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.Columns;
import java.util.UUID;
import java.util.function.Function;

/** The key of a schedule, a job or a dead letter. */
public record RowKey(Environment environment, UUID id) {
    /** As {@code env} and {@code id}. */
    public static <T> Columns<T> columns(Function<T, RowKey> key) {
        return Environment.<T>column(item -> key.apply(item).environment())
                .id("id", item -> key.apply(item).id());
    }

    /** A query of the rows for each of many keys, which it names as {@code new.env} and {@code new.id}. */
    public static BatchQuery<RowKey> lookingUp(String rowsOfOneKey) {
        return RowKey.<RowKey>columns(key -> key).lookingUp(rowsOfOneKey);
    }
}

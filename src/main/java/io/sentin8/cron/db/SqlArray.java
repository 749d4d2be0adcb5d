package io.sentin8.cron.db;

import java.util.Collection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Many values as one argument of a statement. */
@SuppressWarnings("ArrayRecordComponent") // the driver takes an array, and picks its encoding by the array's class
public record SqlArray(String type, @Nullable Object[] elements) {
    public static SqlArray ids(Collection<UUID> ids) {
        return new SqlArray("uuid", ids.toArray(UUID[]::new));
    }

    public static SqlArray texts(Collection<String> texts) {
        return new SqlArray("text", texts.toArray(String[]::new));
    }
}

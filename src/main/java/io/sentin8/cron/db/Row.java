package io.sentin8.cron.db;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.json.Words;
import jakarta.persistence.PersistenceException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Accessors that end in {@code OrNull} are for columns that may be null. */
public final class Row {
    private final ResultSet results;

    Row(ResultSet results) {
        this.results = results;
    }

    public String text(String column) {
        return requireNonNull(textOrNull(column), column);
    }

    public @Nullable String textOrNull(String column) {
        try {
            return results.getString(column);
        } catch (SQLException failure) {
            throw new PersistenceException(failure);
        }
    }

    public UUID id(String column) {
        return requireNonNull(idOrNull(column), column);
    }

    public @Nullable UUID idOrNull(String column) {
        return get(column, UUID.class);
    }

    public Instant instant(String column) {
        return requireNonNull(instantOrNull(column), column);
    }

    public @Nullable Instant instantOrNull(String column) {
        OffsetDateTime time = get(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    public Duration millis(String column) {
        return Duration.ofMillis(bigint(column));
    }

    public @Nullable Duration millisOrNull(String column) {
        Long millis = get(column, Long.class);
        return millis == null ? null : Duration.ofMillis(millis);
    }

    public long bigint(String column) {
        return requireNonNull(get(column, Long.class), column);
    }

    public int integer(String column) {
        return requireNonNull(get(column, Integer.class), column);
    }

    public boolean flag(String column) {
        return requireNonNull(get(column, Boolean.class), column);
    }

    public <E extends Enum<E>> E word(String column, Class<E> type) {
        return Words.stored(type, text(column));
    }

    public <T> @Nullable T get(String column, Class<T> type) {
        try {
            return results.getObject(column, type);
        } catch (SQLException failure) {
            throw new PersistenceException(failure);
        }
    }
}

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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Accessors that end in {@code OrNull} are for columns that may be null. */
public final class Row {
    private interface Getter<T> {
        @Nullable
        T get(ResultSet results, int column) throws SQLException;
    }

    private final ResultSet results;

    Row(ResultSet results) {
        this.results = results;
    }

    public String text(String column) {
        return requireNonNull(textOrNull(column), column);
    }

    public @Nullable String textOrNull(String column) {
        return get(column, ResultSet::getString);
    }

    public UUID id(String column) {
        return requireNonNull(idOrNull(column), column);
    }

    public @Nullable UUID idOrNull(String column) {
        return (UUID) get(column, ResultSet::getObject);
    }

    public Instant instant(String column) {
        return requireNonNull(instantOrNull(column), column);
    }

    public @Nullable Instant instantOrNull(String column) {
        OffsetDateTime time = get(column, (row, index) -> row.getObject(index, OffsetDateTime.class));
        return time == null ? null : time.toInstant();
    }

    public Duration millis(String column) {
        return Duration.ofMillis(bigint(column));
    }

    public @Nullable Duration millisOrNull(String column) {
        Long millis = bigintOrNull(column);
        return millis == null ? null : Duration.ofMillis(millis);
    }

    public long bigint(String column) {
        return requireNonNull(bigintOrNull(column), column);
    }

    public @Nullable Long bigintOrNull(String column) {
        return get(column, ResultSet::getLong);
    }

    public int integer(String column) {
        return requireNonNull(integerOrNull(column), column);
    }

    public @Nullable Integer integerOrNull(String column) {
        return get(column, ResultSet::getInt);
    }

    /** Empty if it is null. */
    public int[] integers(String column) {
        Integer[] values = (Integer[]) get(
                column,
                (row, index) ->
                        row.getArray(index) == null ? null : row.getArray(index).getArray());
        return values == null
                ? new int[0]
                : Stream.of(values).mapToInt(Integer::intValue).toArray();
    }

    byte[] bytes(String column) {
        return requireNonNull(get(column, ResultSet::getBytes), column);
    }

    public boolean flag(String column) {
        return requireNonNull(get(column, ResultSet::getBoolean), column);
    }

    public <E extends Enum<E>> E word(String column, Class<E> type) {
        return Words.stored(type, text(column));
    }

    private <T> @Nullable T get(String column, Getter<T> getter) {
        try {
            T value = getter.get(results, results.findColumn(column));
            return results.wasNull() ? null : value;
        } catch (SQLException failure) {
            throw new PersistenceException(failure);
        }
    }
}

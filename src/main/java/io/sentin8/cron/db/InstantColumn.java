package io.sentin8.cron.db;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import java.sql.Timestamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Jakarta Persistence 3.1 has no mapping of its own for {@link Instant}. It is written as text, because a
 * {@link Timestamp} before 1582 is on the Julian calendar and the database is not.
 */
@Converter(autoApply = true)
public class InstantColumn implements AttributeConverter<Instant, Object> {
    @Override
    public @Nullable Object convertToDatabaseColumn(@Nullable Instant instant) {
        return instant == null ? null : instant.toString();
    }

    @Override
    public @Nullable Instant convertToEntityAttribute(@Nullable Object column) {
        return column == null ? null : ((Timestamp) column).toInstant();
    }
}

package io.sentin8.cron.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.persistence.PersistenceException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;

/** Many values as one argument of a statement, in the binary form that spares the server from parsing each. */
public final class SqlArray {
    private static final long EPOCH_SECOND_OF_2000 = 946_684_800;

    /** The types of elements, under PostgreSQL's names. */
    enum Type {
        TEXT(Oid.TEXT, Oid.TEXT_ARRAY),
        UUID(Oid.UUID, Oid.UUID_ARRAY),
        TIMESTAMPTZ(Oid.TIMESTAMPTZ, Oid.TIMESTAMPTZ_ARRAY),
        INT4(Oid.INT4, Oid.INT4_ARRAY),
        INT8(Oid.INT8, Oid.INT8_ARRAY),
        BOOL(Oid.BOOL, Oid.BOOL_ARRAY),
        TID(27, 1_010);

        private final int element;
        private final int array;

        Type(int element, int array) {
            this.element = element;
            this.array = array;
        }
    }

    private final Type type;
    private ByteBuffer bytes;

    /** Nulls at the end are left out. Where arrays are unnested side by side, the shorter ones are filled up with nulls. */
    <T> SqlArray(Type type, List<T> items, Function<T, ? extends @Nullable Object> value) {
        this.type = type;
        int count = items.size();
        while (count > 0 && value.apply(items.get(count - 1)) == null) {
            count--;
        }
        // The head says: one dimension, may have nulls, the elements' type, how many, and the first one's index.
        bytes = ByteBuffer.allocate(20 + 20 * count)
                .putInt(1)
                .putInt(1)
                .putInt(type.element)
                .putInt(count)
                .putInt(1);
        for (int index = 0; index < count; index++) {
            append(value.apply(items.get(index)));
        }
    }

    public static SqlArray ids(Collection<UUID> ids) {
        return new SqlArray(Type.UUID, List.copyOf(ids), id -> id);
    }

    public static SqlArray texts(Collection<String> texts) {
        return new SqlArray(Type.TEXT, List.copyOf(texts), text -> text);
    }

    private void append(@Nullable Object value) {
        if (value == null) {
            element(-1);
        } else if (value instanceof String text) {
            byte[] encoded = text.getBytes(UTF_8);
            element(encoded.length).put(encoded);
        } else if (value instanceof UUID id) {
            element(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
        } else if (value instanceof Instant time) {
            element(8).putLong((time.getEpochSecond() - EPOCH_SECOND_OF_2000) * 1_000_000 + time.getNano() / 1_000);
        } else if (value instanceof RowAddress address) {
            element(6).putInt(address.block()).putChar((char) address.offset());
        } else if (value instanceof Long number) {
            element(8).putLong(number);
        } else if (value instanceof Integer number) {
            element(4).putInt(number);
        } else {
            element(1).put((byte) ((Boolean) value ? 1 : 0));
        }
    }

    private ByteBuffer element(int length) {
        if (bytes.remaining() < length + 5) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + length + 5).put(bytes.flip());
        }
        return bytes.putInt(length);
    }

    java.sql.Array bound(Connection connection) {
        byte[] used = new byte[bytes.position()];
        bytes.get(0, used);
        try {
            return new PgArray(connection.unwrap(BaseConnection.class), type.array, used);
        } catch (SQLException failure) {
            throw new PersistenceException(failure);
        }
    }
}

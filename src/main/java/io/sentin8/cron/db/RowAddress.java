package io.sentin8.cron.db;

import java.nio.ByteBuffer;

/** Where the version of a row lies that has been read. A write goes straight there. */
public record RowAddress(int block, int offset) {
    /** The column that {@link #from} reads. */
    public static final String COLUMN = "tidsend(ctid) as address";

    public static RowAddress from(Row row) {
        ByteBuffer bytes = ByteBuffer.wrap(row.bytes("address"));
        return new RowAddress(bytes.getInt(), bytes.getChar());
    }
}

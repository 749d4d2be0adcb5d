package io.sentin8.cron.payload;

import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.tenant.RowKey;

/**
 * Refers to one of a schedule's payloads, which never changes.
 *
 * @param version of the schedule when it got that payload
 */
public record PayloadRef(RowKey schedule, long version, int bytes) {
    /** A larger payload is left out of events and of the audit journal. */
    public static final int MOST_SHOWN = 32 << 10;

    public static final String COLUMNS = "payload_version, payload_bytes";

    public static PayloadRef from(RowKey schedule, Row row) {
        return new PayloadRef(schedule, row.bigint("payload_version"), row.integer("payload_bytes"));
    }

    public static Columns<PayloadRef> columns() {
        return new Columns<PayloadRef>()
                .bigint("payload_version", PayloadRef::version)
                .integer("payload_bytes", PayloadRef::bytes);
    }

    public boolean isLarge() {
        return bytes > MOST_SHOWN;
    }
}

package io.sentin8.cron.job;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.tenant.Tx;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A payload as a batch carries it. The more rows a batch has, the smaller the payloads that it reads along with them.
 * The others stay in the database, and are read one at a time when a call or an event needs them.
 *
 * @param carried null if it was left in the database
 * @param rowId of the row that it was read from
 */
public record StoredPayload(@Nullable Payload carried, int bytes, Table table, UUID rowId) {
    /** Its argument is {@link #mostCarried}. */
    public static final String COLUMNS =
            "octet_length(payload) as payload_bytes, case when octet_length(payload) <= ? then payload end as payload";

    private static final int BYTES_PER_STATEMENT = 4 << 20;

    /** The tables that hold payloads. */
    public enum Table {
        SCHEDULE,
        OPEN_JOB,
        DEAD_LETTER
    }

    /** The size of the largest payload that a statement with so many rows may read. */
    public static int mostCarried(int rows) {
        return Math.min(Outbox.MAX_PAYLOAD_BYTES, BYTES_PER_STATEMENT / Math.max(1, rows));
    }

    public static StoredPayload from(Row row, Table table, UUID rowId) {
        String text = row.textOrNull("payload");
        return new StoredPayload(text == null ? null : new Payload(text), row.integer("payload_bytes"), table, rowId);
    }

    /** The row must still be there. */
    public Payload whole(Tx tx) {
        return carried != null
                ? carried
                : tx.sql()
                        .first(
                                "select payload from cron." + Words.of(table) + " where id = ?",
                                row -> new Payload(row.text("payload")),
                                rowId)
                        .orElseThrow();
    }

    /** An event's fields with the payload, or with the mark of one that is too large. */
    public JsonObject addedTo(JsonObject fields, Tx tx) {
        return Outbox.withPayload(fields, bytes > Outbox.MAX_PAYLOAD_BYTES ? null : whole(tx));
    }
}

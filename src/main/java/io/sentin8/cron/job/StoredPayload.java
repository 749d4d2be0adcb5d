package io.sentin8.cron.job;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.json.Payload;
import org.jspecify.annotations.Nullable;

/**
 * A payload as a batch carries it. A large one stays in the database until its call has the room for it.
 *
 * @param small null if the payload is large
 */
public record StoredPayload(@Nullable Payload small, int bytes) {
    public static final String COLUMNS = "octet_length(payload) as payload_bytes, case when octet_length(payload) <= "
            + Outbox.MAX_PAYLOAD_BYTES + " then payload end as payload";

    public static StoredPayload from(Row row) {
        String text = row.textOrNull("payload");
        return new StoredPayload(text == null ? null : new Payload(text), row.integer("payload_bytes"));
    }
}

package io.sentin8.cron.event;

import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.RawJson;
import io.sentin8.cron.payload.PayloadRef;
import org.jspecify.annotations.Nullable;

/**
 * How a thing looked, for an event or an audit entry. Its payload is stored as a reference, and put in when it is read.
 *
 * @param fields a JSON object, or for an event a list that the feed knows how to spell out
 * @param payloadVersion null if it has no payload, or only the mark of one that is too large
 */
public record Snapshot(@Nullable Object fields, @Nullable Long payloadVersion) {
    public static Snapshot of(@Nullable JsonObject fields) {
        return new Snapshot(fields, null);
    }

    public static Snapshot of(JsonObject fields, PayloadRef payload) {
        fields.remove("payload");
        return payload.isLarge()
                ? of(fields.put("payload_omitted", true).put("payload_version", payload.version()))
                : new Snapshot(fields, payload.version());
    }

    /** The stored fields, with the payload if there is one. */
    public static RawJson whole(String fields, @Nullable String payload) {
        return new RawJson(
                payload == null ? fields : fields.substring(0, fields.length() - 1) + ",\"payload\":" + payload + "}");
    }
}

package io.sentin8.cron.event;

import io.sentin8.cron.json.JsonObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One deed: what was done to which thing, and how that looked before and after. */
public record AuditEntry(
        String action, Object subject, @Nullable UUID scheduleId, Snapshot before, Snapshot after) {
    /** For what has no payload. */
    public AuditEntry(
            String action,
            Object subject,
            @Nullable UUID scheduleId,
            @Nullable JsonObject before,
            @Nullable JsonObject after) {
        this(action, subject, scheduleId, Snapshot.of(before), Snapshot.of(after));
    }
}

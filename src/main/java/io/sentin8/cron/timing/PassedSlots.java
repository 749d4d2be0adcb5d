package io.sentin8.cron.timing;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The slots that have come since a schedule was last looked at, and the one that follows them. */
public record PassedSlots(
        @Nullable SlotSpan earlier,
        Instant latest,
        @Nullable Instant next) {
    public SlotSpan all() {
        return SlotSpan.extend(earlier, latest);
    }
}

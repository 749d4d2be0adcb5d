package io.sentin8.cron.callback;

import io.sentin8.cron.identity.Audience;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's request.
 *
 * @param audience of its bearer; null if no target covers the URL any more
 * @param holdsWhenDown whether the target has {@code hold_when_down}
 * @param deadline on the scale of {@link System#nanoTime()}; the whole call ends by then, reply body included
 */
public record Callback(
        CallbackUrl url,
        @Nullable Audience audience,
        boolean holdsWhenDown,
        Map<String, String> headers,
        Supplier<byte[]> body,
        long deadline) {
    long nanosLeft() {
        return deadline - System.nanoTime();
    }

    boolean isOverdue() {
        return nanosLeft() <= 0;
    }

    /** A call on a reused connection may have to be made twice, which a held job's few free sends cannot afford again. */
    boolean mayReuseConnection() {
        return !holdsWhenDown || "1".equals(headers.get("Cron-Attempt"));
    }

    String jobId() {
        return headers.getOrDefault("Cron-Job-Id", "");
    }
}

package io.sentin8.cron.callback;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's request.
 *
 * @param route null if no target covers the URL any more
 * @param deadline on the scale of {@link System#nanoTime()}; the whole call ends by then, reply body included
 */
public record Callback(
        CallbackUrl url, @Nullable Route route, Map<String, String> headers, Supplier<byte[]> body, long deadline) {
    long nanosLeft() {
        return deadline - System.nanoTime();
    }

    boolean isOverdue() {
        return nanosLeft() <= 0;
    }

    /** A call on a reused connection may have to be made twice, which a held job's few free sends cannot afford again. */
    boolean mayReuseConnection() {
        return route == null || route.hold() == null || "1".equals(headers.get("Cron-Attempt"));
    }

    String jobId() {
        return headers.getOrDefault("Cron-Job-Id", "");
    }
}

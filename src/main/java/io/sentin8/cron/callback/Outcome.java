package io.sentin8.cron.callback;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How an attempt ended. */
public sealed interface Outcome {
    record Succeeded(int httpStatus) implements Outcome {}

    /** The call was never made, so it does not count as an attempt. */
    record Unsent() implements Outcome {}

    /**
     * A failed attempt, with as much of the reply as came.
     *
     * @param retryAfter how long the owner asked to be left alone; zero if it did not say
     */
    record Failed(
            Failure reason,
            @Nullable String detail,
            @Nullable Integer httpStatus,
            @Nullable String responseBody,
            Duration retryAfter)
            implements Outcome {}

    static Failed failed(Failure reason, String detail) {
        return new Failed(reason, detail, null, null, Duration.ZERO);
    }
}

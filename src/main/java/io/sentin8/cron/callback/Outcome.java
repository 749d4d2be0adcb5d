package io.sentin8.cron.callback;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How an attempt ended. */
public sealed interface Outcome {
    /** How much is kept of what a failure says. */
    int KEPT_BYTES = 4_096;

    /** How the detail of a failure begins if its attempt had two calls. */
    String SENT_TWICE = "No reply came on a reused connection. On a new one: ";

    /** A worker's success has no status. */
    record Succeeded(@Nullable Integer httpStatus) implements Outcome {}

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

    /** A failure that is put down to an outage of the target, and spends no retry. */
    record Excused(Failed failure) implements Outcome {}

    /** As many whole characters as fit in the bytes that are kept. */
    static String excerpt(String text) {
        ByteBuffer limited = ByteBuffer.allocate(KEPT_BYTES);
        UTF_8.newEncoder().encode(CharBuffer.wrap(text), limited, true);
        return new String(limited.array(), 0, limited.position(), UTF_8);
    }

    static Failed failed(Failure reason, String detail) {
        return new Failed(reason, detail, null, null, Duration.ZERO);
    }
}

package io.sentin8.cron.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.target.CircuitBreaker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One try at a job. While it is under way it has only its start. */
public record Attempt(
        Instant startedAt,
        @Nullable Long durationMs,
        @Nullable Integer httpStatus,
        @Nullable String reason,
        @Nullable String detail,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String responseBody) {
    private static final int LONGEST_DETAIL = 200;
    private static final long PROMPT_MILLIS = 5_000;

    static Attempt underWay(Instant startedAt) {
        return unfailed(startedAt, null, null);
    }

    /** One that has succeeded, or with no duration, one that is under way. */
    static Attempt unfailed(Instant startedAt, @Nullable Long durationMs, @Nullable Integer httpStatus) {
        return new Attempt(startedAt, durationMs, httpStatus, null, null, null);
    }

    static Attempt ended(Instant startedAt, Instant endedAt, Outcome outcome) {
        long millis = Math.max(0, Duration.between(startedAt, endedAt).toMillis());
        if (outcome instanceof Outcome.Failed failed) {
            return new Attempt(
                    startedAt,
                    millis,
                    failed.httpStatus(),
                    Words.of(failed.reason()),
                    failed.detail() == null ? null : Formats.shortened(failed.detail(), LONGEST_DETAIL),
                    failed.responseBody());
        }
        return unfailed(startedAt, millis, ((Outcome.Succeeded) outcome).httpStatus());
    }

    /** Why it failed, in words. Empty unless it did. */
    public String cause() {
        if (reason == null) {
            return "";
        }
        Failure failure = Words.stored(Failure.class, reason);
        return failure == Failure.UPSTREAM_STATUS && httpStatus != null
                ? "Answered " + httpStatus
                : failure.description();
    }

    /** Whether it looks like an outage, although the owner may have been at work on it. */
    boolean mayHaveRun() {
        return CircuitBreaker.isSign(reason, httpStatus)
                && !Words.of(Failure.CONNECT_FAILURE).equals(reason)
                && !isPromptRefusal();
    }

    /** How many times that may have been. */
    public int possibleRuns() {
        return !mayHaveRun() ? 0 : detail != null && detail.startsWith(Outcome.SENT_TWICE) ? 2 : 1;
    }

    /** A gateway with nothing behind it says so at once. One whose worker was killed in mid-job takes longer. */
    private boolean isPromptRefusal() {
        return Words.of(Failure.UPSTREAM_STATUS).equals(reason)
                && !Objects.equals(httpStatus, 504)
                && requireNonNull(durationMs) < PROMPT_MILLIS;
    }

    Attempt withResponseBody(@Nullable String body) {
        return new Attempt(startedAt, durationMs, httpStatus, reason, detail, body);
    }

    static List<Attempt> read(String stored) {
        return stored.equals("[]") ? List.of() : List.of(Json.read(stored, Attempt[].class));
    }

    /** Only those that failed. A success has columns of its own, and reply bodies a table, so that a job's row stays small. */
    static String stored(List<Attempt> attempts) {
        return attempts.isEmpty() || attempts.get(0).reason == null
                ? "[]"
                : Json.text(attempts.stream()
                        .filter(attempt -> attempt.reason != null)
                        .map(attempt -> attempt.withResponseBody(null))
                        .toList());
    }
}

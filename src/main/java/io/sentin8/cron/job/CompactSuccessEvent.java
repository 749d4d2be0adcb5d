package io.sentin8.cron.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.RowKey;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A slot's job that succeeded at its first attempt, as an event stores it. Most events are of this kind, and these
 * few values take a fifth of the room of all that they stand for.
 *
 * @param slot in microseconds since 1970, as is the start
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"schedule_name", "slot", "start", "duration_ms", "http_status"})
public record CompactSuccessEvent(
        String scheduleName,
        long slot,
        long start,
        long durationMs,
        @Nullable Integer httpStatus) {
    static Optional<CompactSuccessEvent> of(Job job) {
        Origin origin = job.origin();
        return job.success()
                .filter(any ->
                        origin.trigger() == Trigger.SCHEDULE && job.attempts().size() == 1)
                .map(attempt -> new CompactSuccessEvent(
                        origin.scheduleName(),
                        micros(origin.scheduledFor()),
                        micros(attempt.startedAt()),
                        requireNonNull(attempt.durationMs()),
                        attempt.httpStatus()));
    }

    public static JsonObject spelledOut(RowKey schedule, JsonNode stored) {
        CompactSuccessEvent success = Json.read(stored, CompactSuccessEvent.class);
        Origin origin = Origin.ofSlot(schedule, success.scheduleName, instant(success.slot));
        Attempt attempt = Attempt.unfailed(instant(success.start), success.durationMs, success.httpStatus);
        return new Job(origin, JobStatus.COMPLETED, 0, null, List.of(attempt), null, false, false, null).eventFields();
    }

    private static long micros(Instant time) {
        return TimeUnit.SECONDS.toMicros(time.getEpochSecond()) + time.getNano() / 1_000;
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}

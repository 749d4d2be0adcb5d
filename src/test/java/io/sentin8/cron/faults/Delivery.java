package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.fields;

import java.time.Instant;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/**
 * A job as an owner or a worker got it.
 *
 * @param slot its {@code scheduled_for}
 * @param ended when the answer was about to go out
 */
record Delivery(
        UUID schedule,
        UUID job,
        int attempt,
        String key,
        boolean ofSlot,
        Instant slot,
        Instant arrived,
        Instant ended,
        Answer answer) {
    enum Answer {
        SUCCESS,
        FAILURE,
        /** The connection was closed without a reply in HTTP. */
        NONE
    }

    boolean succeeded() {
        return answer == Answer.SUCCESS;
    }

    static Delivery of(JsonNode envelope, String job, String attempt, Instant arrived, Answer answer) {
        return new Delivery(
                UUID.fromString(fields(envelope, "schedule_id")),
                UUID.fromString(job),
                Integer.parseInt(attempt),
                fields(envelope, "idempotency_key"),
                fields(envelope, "trigger").equals("schedule"),
                Instant.parse(fields(envelope, "scheduled_for")),
                arrived,
                Instant.now(),
                answer);
    }
}

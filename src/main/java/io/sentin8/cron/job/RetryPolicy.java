package io.sentin8.cron.job;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import java.time.Duration;
import java.util.Optional;

/** How often a failed job is tried again, and after what wait. */
public record RetryPolicy(int maxRetries, Duration base, Duration cap) {
    private static final Duration LONGEST = Duration.ofDays(365);

    public static RetryPolicy from(Fields fields) {
        return new RetryPolicy(
                fields.integer("max_retries", 0, 100, 3),
                requireNonNullElse(fields.millis("retry_base_ms", 100, LONGEST), Duration.ofMinutes(1)),
                requireNonNullElse(fields.millis("retry_cap_ms", 100, LONGEST), Duration.ofHours(1)));
    }

    public static RetryPolicy from(Row row) {
        return new RetryPolicy(row.integer("max_retries"), row.millis("retry_base_ms"), row.millis("retry_cap_ms"));
    }

    /** Empty once the retries are spent. */
    public Optional<Duration> waitAfter(int retriesSoFar, Duration askedFor) {
        double doubled = Math.scalb((double) base.toMillis(), retriesSoFar);
        long millis = (long) Math.min(Math.max(doubled, (double) askedFor.toMillis()), (double) cap.toMillis());
        return retriesSoFar < maxRetries ? Optional.of(Duration.ofMillis(millis)) : Optional.empty();
    }

    public JsonObject view() {
        return new JsonObject()
                .put("max_retries", maxRetries)
                .putMillis("retry_base_ms", base)
                .putMillis("retry_cap_ms", cap);
    }
}

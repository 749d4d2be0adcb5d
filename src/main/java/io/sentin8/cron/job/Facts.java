package io.sentin8.cron.job;

import io.sentin8.cron.json.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one transaction did to jobs. It is reported once that has committed. */
public record Facts(Instant at, List<Fact> all) {
    /**
     * An attempt has ended, or slots were skipped.
     *
     * @param status of the job afterwards
     * @param reason of the failure or the skip
     * @param attempt null for a skip
     * @param lateness of a slot's first attempt; otherwise null
     */
    public record Fact(
            Origin job,
            JobStatus status,
            @Nullable String reason,
            long count,
            @Nullable Attempt attempt,
            @Nullable Duration lateness) {
        static Fact skipped(Origin job, SkipReason reason, long count) {
            return new Fact(job, JobStatus.SKIPPED, Words.of(reason), count, null, null);
        }
    }
}

package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.job.Origin;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended. It counts only while the job still has the lease token.
 *
 * @param holdingTarget the target that was called, if it has {@code hold_when_down}
 * @param arrived on the scale of {@link System#nanoTime()}
 * @param urgent whether a job or a slot of its schedule will soon wait for it, so that it cannot wait out a burst
 */
record Result(
        Origin job,
        UUID leaseToken,
        Outcome outcome,
        @Nullable String holdingTarget,
        Instant endedAt,
        long arrived,
        boolean urgent) {
    /** Roughly the memory that it takes, in results without a reply body. */
    int weight() {
        return outcome instanceof Outcome.Failed failed && failed.responseBody() != null
                ? 1 + failed.responseBody().length() / 256
                : 1;
    }
}

package io.sentin8.cron.queue;

import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.Fields;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A worker's proof that it holds a job. */
record Ticket(UUID jobId, String leaseToken) {
    /** A token is opaque, so a malformed one is just not the job's. */
    static @Nullable Ticket from(@Nullable UUID jobId, Fields body) {
        String token = body.required("lease_token", String::strip);
        return jobId == null || token == null ? null : new Ticket(jobId, token);
    }

    boolean holds(OpenJob job, Instant now) {
        return job.lease()
                .filter(lease -> lease.token().toString().equalsIgnoreCase(leaseToken)
                        && lease.expiresAt().isAfter(now))
                .isPresent();
    }
}

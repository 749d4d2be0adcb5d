package io.sentin8.cron.queue;

import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A worker's proof that it holds a job. */
record HeldLease(UUID jobId, String leaseToken) {
    /** A token is opaque, so a malformed one is just not the job's. */
    static @Nullable HeldLease from(@Nullable UUID jobId, Fields body) {
        String token = body.required("lease_token", String::strip);
        return jobId == null || token == null ? null : new HeldLease(jobId, token);
    }

    static List<HeldLease> fromEach(List<Fields> items) {
        return items.stream()
                .flatMap(item -> Stream.ofNullable(from(item.required("id", Formats::id), item)))
                .toList();
    }

    boolean holds(OpenJob job, Instant now) {
        return job.lease()
                .filter(lease -> lease.token().toString().equalsIgnoreCase(leaseToken)
                        && lease.expiresAt().isAfter(now))
                .isPresent();
    }
}

package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.job.Due;
import io.sentin8.cron.job.QueueNotice;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a worker asks of a queue.
 *
 * @param lease null for each schedule's {@code timeout_ms}
 * @param finished the jobs that are still to be completed first
 * @param stale those that could not be; null if it did not ask to complete any
 */
record LeaseRequest(
        Tenant tenant,
        QueueName queue,
        int max,
        @Nullable Duration lease,
        Duration patience,
        List<HeldLease> finished,
        @Nullable List<UUID> stale) {
    static final int MAX_JOBS = 1_000;

    static LeaseRequest from(Access access, String queue, Fields body) {
        Tenant tenant = access.as(Role.WORKER);
        QueueName name = Fields.parse("queue", queue, QueueName::parse);
        int max = body.integer("max", 1, MAX_JOBS, 1);
        Duration lease = leaseLength(body);
        Duration patience = requireNonNullElse(body.millis("wait_ms", 0, Duration.ofMinutes(1)), Duration.ZERO);
        boolean completes = body.has("complete");
        List<HeldLease> finished =
                completes ? HeldLease.fromEach(body.requiredObjects("complete", MAX_JOBS)) : List.of();
        body.check();
        return new LeaseRequest(tenant, name, max, lease, patience, finished, completes ? List.of() : null);
    }

    /** It lets go of the tokens, since a worker may now wait for a minute. */
    LeaseRequest afterCompleting(List<UUID> notCompleted) {
        return new LeaseRequest(tenant, queue, max, lease, patience, List.of(), stale == null ? null : notCompleted);
    }

    static @Nullable Duration leaseLength(Fields body) {
        return body.millis("lease_ms", 1, Duration.ofDays(1));
    }

    Due.Work work() {
        return QueueNotice.workOf(tenant.environment(), queue);
    }

    JsonObject reply(FetchedJobs fetched) {
        JsonObject reply = new JsonObject().put("items", fetched.items());
        return stale == null ? reply : reply.put("stale", stale);
    }
}

package io.sentin8.cron.queue;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a worker asks of a queue.
 *
 * @param lease null for each schedule's {@code timeout_ms}
 */
record LeaseRequest(
        Tenant tenant, QueueName queue, int max, @Nullable Duration lease, Duration patience) {
    static final int MAX_JOBS = 1_000;

    static LeaseRequest from(Access access, String queue, Fields body) {
        LeaseRequest request = new LeaseRequest(
                access.as(Role.WORKER),
                Fields.parse("queue", queue, QueueName::parse),
                body.integer("max", 1, MAX_JOBS, 1),
                leaseLength(body),
                requireNonNullElse(body.millis("wait_ms", 0, Duration.ofMinutes(1)), Duration.ZERO));
        body.check();
        return request;
    }

    static @Nullable Duration leaseLength(Fields body) {
        return body.millis("lease_ms", 1, Duration.ofDays(1));
    }
}

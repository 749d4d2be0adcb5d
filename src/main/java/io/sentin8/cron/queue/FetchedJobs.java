package io.sentin8.cron.queue;

import io.sentin8.cron.json.JsonObject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one lease, on their way to a worker.
 *
 * @param nextDue when the first job that is left in the queue comes due
 */
record FetchedJobs(
        List<JsonObject> items,
        List<HeldLease> leases,
        @Nullable Instant nextDue) {
    static final FetchedJobs EMPTY = new FetchedJobs(List.of(), List.of(), null);

    boolean isEmpty() {
        return items.isEmpty();
    }
}

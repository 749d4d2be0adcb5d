package io.sentin8.cron.firing;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.tenant.Environment;

/**
 * Work that comes due in one environment.
 *
 * @param target for the kinds that concern jobs, whose jobs; otherwise empty
 */
record Chore(Environment environment, Kind kind, String target) {
    /** Workers start the jobs of a queue. */
    boolean fallsToTheTick() {
        return kind != Kind.START || QueueName.ofTarget(target).isEmpty();
    }

    /** In the order of doing, so that jobs that already wait get permits before new ones. */
    enum Kind {
        /** Leases have run out. */
        RESCUE,
        /** Pauses are over. */
        RESUME,
        /** Pending jobs may start. */
        START,
        /** Slots have come. */
        CLAIM,
        /** Slots have had no success for too long. */
        DEADLINE
    }
}

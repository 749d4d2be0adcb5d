package io.sentin8.cron.firing;

import io.sentin8.cron.tenant.Environment;

/**
 * Work that comes due in one environment.
 *
 * @param target for the kinds that concern jobs, whose jobs; otherwise empty
 */
record Chore(Environment environment, Kind kind, String target) {
    /** In the order of doing, so that jobs that already wait get permits before new ones. */
    enum Kind {
        /** Leases have run out. */
        RESCUE,
        /** Pauses are over. */
        RESUME,
        /** Pending jobs may start. */
        START,
        /** Slots have come. */
        CLAIM
    }
}

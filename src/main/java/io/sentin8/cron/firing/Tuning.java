package io.sentin8.cron.firing;

import io.sentin8.cron.schedule.LockedSchedule;
import java.time.Duration;

/** The constants that trade the fire path's speed against its punctuality. They depend on each other, so they stand together. */
final class Tuning {
    /** Schedules in one transaction. More would gain little, and make other environments' fires wait longer. */
    static final int BATCH = 500;

    /** Items of due work that one batch looks at. Each costs two look-ups, and may have only a schedule or two. */
    static final int ITEMS_PER_BATCH = 250;

    /** However many environments take turns, each may have so many rows of a batch, so that its own costs are shared. */
    static final int SMALLEST_SHARE = 32;

    /** A resume reads and writes the whole schedule, and the event of a missed deadline reads it. */
    static final int WHOLE_SCHEDULES_PER_BATCH = 10;

    /** A claim begins this long before its first slot is due, which is time enough to commit. */
    static final Duration LEAD = Duration.ofMillis(20);

    /** It takes all slots up to this far ahead, so that at a steady pace many fires share a transaction. */
    static final Duration CLAIM_AHEAD = LockedSchedule.FURTHEST_AHEAD;

    /** Work whose schedules others hold is left alone for this long, and twice as long each time, up to the longest. */
    static final Duration FIRST_BACKOFF = Duration.ofMillis(1);

    static final Duration LONGEST_BACKOFF = Duration.ofMillis(100);

    /** In a burst, a claim waits at most this long for permits. It is then larger, and its jobs are written only once. */
    static final Duration LONGEST_WAIT_FOR_PERMITS = Duration.ofMillis(15);

    /** A target gets as many permits beyond its concurrency as it answers calls in this time, which makes batches large. */
    static final Duration PERMIT_WINDOW = Duration.ofMillis(50);

    /** How many more calls than at a window's start a target may have. Each new connection delays other targets' calls. */
    static final int GROWTH_PER_WINDOW = 100;

    /** The same for all targets on one host. It is more, so that one target that hangs leaves some to the others. */
    static final int HOST_GROWTH_PER_WINDOW = 2 * GROWTH_PER_WINDOW;

    /** A host that answers so many calls on each connection in a window needs no more connections. */
    static final int QUICK_HOST = 4;

    /** The tick waits for a host that answers so many calls in a window, since it gets through a batch in a few. */
    static final int BUSY_HOST = BATCH / 2;

    /** It also waits out so many slower windows: the host's first, or one in which this node collected its garbage. */
    static final int SLOW_WINDOWS = 2;

    /** If a target stalls, an attempt that has waited this long for its call goes back to pending, unsent. */
    static final Duration LONGEST_WAIT_TO_SEND = Duration.ofMillis(200);

    /** How long a result waits for others to share its transaction. No retry is sooner than this. */
    static final Duration GATHER = Duration.ofMillis(100);

    /** The same, if a job or a slot of its schedule will soon wait for it. */
    static final Duration GATHER_IF_URGENT = Duration.ofMillis(20);

    /** For so long after the tick had more to do at once, a burst is on, and sending comes first. */
    static final Duration BURST = Duration.ofMillis(60);

    /** How long a result may wait for a burst to end. Half of the lease's margin. */
    static final Duration GIVE_WAY = Duration.ofMillis(2_500);

    /** A result is urgent if its schedule's next slot is this near, since another node may judge the overlap. */
    static final Duration URGENT_WITHIN = GIVE_WAY.plusMillis(500);

    /** A lease outlasts the call's timeout by this, which leaves the time to store the result. */
    static final Duration LEASE_MARGIN = Duration.ofSeconds(5);

    private Tuning() {}
}

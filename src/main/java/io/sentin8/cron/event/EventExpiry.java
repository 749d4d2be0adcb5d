package io.sentin8.cron.event;

import io.sentin8.cron.tenant.Tx;
import java.time.Instant;

/**
 * Removes events from the old end of a feed, and from nowhere else. So the positions that are left have no gap, and a
 * reader can tell that it has lost some.
 */
public final class EventExpiry {
    private static final String DELETE_NUMBERED = """
            delete from cron.event where ctid = any(array(
                select ctid from (
                    select ctid, max(time) over (order by position) as newest from cron.event
                    where position between 1 and (select case when ? then published else head end from cron.feed)
                    order by position limit ?) oldest
                where newest < ?))""";

    private static final String DELETE_UNNUMBERED = """
            delete from cron.event where ctid = any(array(
                select ctid from (select ctid, time from cron.event where position = 0 order by serial limit ?) oldest
                where time < ?
                  and (select position from cron.event where position > 0 order by position limit 1) is null))""";

    private EventExpiry() {}

    /** Answers how many went. Those that no reader has numbered use up their positions all the same. */
    public static int removeOldest(Tx tx, Instant cutoff, boolean keepUnpublished, int most) {
        long head = Feed.lockHead(tx);
        int numbered = tx.sql().execute(DELETE_NUMBERED, keepUnpublished, most, cutoff);
        int unnumbered = keepUnpublished ? 0 : tx.sql().execute(DELETE_UNNUMBERED, most, cutoff);
        Feed.moveHead(tx, head, unnumbered);
        return numbered + unnumbered;
    }
}

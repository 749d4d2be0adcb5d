package io.sentin8.cron.feed;

import io.sentin8.cron.tenant.Tx;
import java.time.Instant;

/**
 * Removes events from the old end of a feed, and from nowhere else. So the positions that are left have no gap, and a
 * reader can tell that it has lost some.
 */
public final class EventExpiry {
    private static final String DELETE = """
            with gone as (delete from cron.event_batch where ctid = any(array(%s)) returning size)
            select coalesce(sum(size), 0) as events from gone""";

    private static final String DELETE_NUMBERED = DELETE.formatted("""
            select ctid from (
                select ctid, max(time) over (order by position) as newest from cron.event_batch
                where env = cron.env()
                  and position between 1 and (select case when ? then published else head end from cron.feed where env = cron.env())
                order by position limit ?) oldest
            where newest < ?""");

    private static final String DELETE_UNNUMBERED = DELETE.formatted("""
            select ctid from (
                select ctid, time from cron.event_batch where env = cron.env() and position = 0 order by env, position, serial limit ?) oldest
            where time < ?
              and (select position from cron.event_batch where env = cron.env() and position > 0 order by position limit 1) is null""");

    private EventExpiry() {}

    /** Takes at most so many rows, and answers how many events went. Those that no reader has numbered use up their positions all the same. */
    public static long removeOldest(Tx tx, Instant cutoff, boolean keepUnpublished, int most) {
        long head = Feed.lockHead(tx);
        long numbered = delete(tx, DELETE_NUMBERED, keepUnpublished, most, cutoff);
        long unnumbered = keepUnpublished ? 0 : delete(tx, DELETE_UNNUMBERED, most, cutoff);
        Feed.moveHead(tx, head, unnumbered);
        return numbered + unnumbered;
    }

    private static long delete(Tx tx, String statement, Object... arguments) {
        return tx.sql().first(statement, row -> row.bigint("events"), arguments).orElseThrow();
    }
}

package io.sentin8.cron.feed;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;

/** An environment's events, oldest first, as CloudEvents. A reader who follows the cursor misses none, or is told. */
public final class Feed {
    private static final int MAX_LIMIT = 1_000;

    private static final String LOCK_HEAD = """
            insert into cron.feed (head) values (0) on conflict (env) do update set head = feed.head returning head""";

    /** Only committed events are visible here, so one that commits later gets a later position. */
    private static final String NUMBER_NEW_EVENTS = """
            with fresh as (
                select ctid, sum(size) over (order by serial) as reach
                from (select ctid, serial, size from cron.event_batch where env = cron.env() and position = 0
                      order by env, position, serial limit ?) oldest),
            numbered as (update cron.event_batch old set position = ? + reach from fresh where old.ctid = fresh.ctid returning size)
            select coalesce(sum(size), 0) as events from numbered""";

    private static final String MOVE_HEAD = "update cron.feed set head = ? where env = cron.env()";

    private static final String LAST_EXPIRED =
            "select coalesce((select position - size from cron.event_batch where env = cron.env() and position > 0 order by event_batch.position limit 1), ?) as position";

    private final Transactions transactions;

    public Feed(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page<Object> read(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<Long> paging = Paging.of(tenant.list("events"), query, MAX_LIMIT, Long::valueOf);
        query.check();
        return transactions.read(tenant, tx -> {
            long head = numberNewEvents(tx, paging.limit());
            long expired = tx.sql()
                    .first(LAST_EXPIRED, row -> row.bigint("position"), head)
                    .orElseThrow();
            long after = requireNonNullElse(paging.after(), expired);
            if (after < 0 || after > head) {
                throw Problem.invalid(
                        "cursor", "is not a position in this environment's feed; leave it out to start anew");
            }
            if (after < expired) {
                throw Problem.gone(
                        "Retention has removed " + (expired - after)
                                + " of the events after this cursor; next_cursor leads on to those that are left",
                        paging.cursor(expired));
            }
            return paging.follow(
                    after,
                    page -> EventReader.read(
                            tx, after, paging.limit(), (event, view) -> page.test(event.position(), view)));
        });
    }

    /** Numbers at least so many, if there are that many. Answers the last position that had been given out before. */
    static long numberNewEvents(Tx tx, int limit) {
        long head = lockHead(tx);
        moveHead(
                tx,
                head,
                tx.sql()
                        .first(NUMBER_NEW_EVENTS, row -> row.bigint("events"), limit, head)
                        .orElseThrow());
        return head;
    }

    static long lockHead(Tx tx) {
        return tx.sql().first(LOCK_HEAD, row -> row.bigint("head")).orElseThrow();
    }

    static void moveHead(Tx tx, long head, long positions) {
        if (positions > 0) {
            tx.sql().defer(MOVE_HEAD, rows -> {}, head + positions);
        }
    }
}

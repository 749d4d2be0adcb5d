package io.sentin8.cron.event;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Paging;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.RawJson;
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
            update cron.event set position = ? + fresh.number
            from (select ctid, row_number() over (order by serial) as number from cron.event
                  where position = 0 order by serial limit ?) fresh
            where event.ctid = fresh.ctid""";

    private static final String MOVE_HEAD = "update cron.feed set head = ?";

    private static final String LAST_EXPIRED =
            "select coalesce((select position - 1 from cron.event where position > 0 order by event.position limit 1), ?) as position";

    private final Transactions transactions;

    public Feed(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page read(Access access, Fields query) {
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
            return paging.follow(tx.sql(), new Sql("select * from cron.event"), "position", after, Feed::cloudEvent);
        });
    }

    /** Answers the last position that had been given out before. */
    static long numberNewEvents(Tx tx, int limit) {
        long head = lockHead(tx);
        moveHead(tx, head, tx.sql().execute(NUMBER_NEW_EVENTS, head, limit));
        return head;
    }

    static long lockHead(Tx tx) {
        return tx.sql().first(LOCK_HEAD, row -> row.bigint("head")).orElseThrow();
    }

    static void moveHead(Tx tx, long head, int positions) {
        if (positions > 0) {
            tx.sql().defer(MOVE_HEAD, rows -> {}, head + positions);
        }
    }

    static JsonObject cloudEvent(Row row) {
        return new JsonObject()
                .put("specversion", "1.0")
                .put("id", row.id("id"))
                .put("source", "/sentin8/cron/" + row.text("env"))
                .put("type", "sentin8:cron:" + row.text("type"))
                .put("subject", row.id("subject"))
                .put("time", row.instant("time"))
                .put("datacontenttype", "application/json")
                .put("data", new RawJson(row.text("data")));
    }
}

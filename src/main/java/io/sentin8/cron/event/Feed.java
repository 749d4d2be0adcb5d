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

/** An environment's events, oldest first, as CloudEvents. A reader who follows the cursor misses none. */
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

    private final Transactions transactions;

    public Feed(Transactions transactions) {
        this.transactions = transactions;
    }

    public Page read(Access access, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Paging<Long> paging = Paging.of(tenant.list("events"), query, MAX_LIMIT, Long::valueOf);
        query.check();
        long after = requireNonNullElse(paging.after(), 0L);
        return transactions.read(tenant, tx -> {
            if (after < 0 || after > numberNewEvents(tx, paging.limit())) {
                throw Problem.invalid(
                        "cursor", "is not a position in this environment's feed; leave it out to start anew");
            }
            return paging.follow(tx.sql(), new Sql("select * from cron.event"), "position", after, Feed::cloudEvent);
        });
    }

    /** Answers the last position that had been given out before. */
    static long numberNewEvents(Tx tx, int limit) {
        long head = tx.sql().first(LOCK_HEAD, row -> row.bigint("head")).orElseThrow();
        int numbered = tx.sql().execute(NUMBER_NEW_EVENTS, head, limit);
        if (numbered > 0) {
            tx.sql().defer(MOVE_HEAD, rows -> {}, head + numbered);
        }
        return head;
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

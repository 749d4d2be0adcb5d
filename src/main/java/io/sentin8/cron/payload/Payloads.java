package io.sentin8.cron.payload;

import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.Parts;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.tenant.Tx;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Reads and keeps payloads. A schedule's row has its present one, and those that it had before are in a table of their own. */
public final class Payloads {
    private static final int BYTES_PER_STATEMENT = 4 << 20;

    private static final BatchQuery<PayloadRef> READ = RowKey.columns(PayloadRef::schedule)
            .bigint("version", PayloadRef::version)
            .lookingUp(
                    "select payload from cron.payload where env = new.env and schedule_id = new.id and version = new.version limit 1");

    private static final String KEEP = """
            insert into cron.former_payload (schedule_id, version, payload, large)
            select id, payload_version, payload, ? from cron.schedule where env = cron.env() and id = ?""";

    /** Only a job that has it can pass it to a dead letter, and the other way round. So once neither has, none will. */
    private static final String REMOVE_UNUSED = """
            with used as materialized (
                select distinct owner.schedule_id, holder.payload_version
                from (select distinct schedule_id from cron.former_payload where env = cron.env() and large) owner, lateral (
                    select payload_version from cron.open_job
                    where env = cron.env() and schedule_id = owner.schedule_id and status in ('pending', 'running')
                    union all
                    select payload_version from cron.open_job where env = cron.env() and schedule_id = owner.schedule_id and status = 'queued'
                    union all
                    select payload_version from cron.dead_letter where env = cron.env() and schedule_id = owner.schedule_id) holder)
            delete from cron.former_payload where ctid = any(array(
                select ctid from cron.former_payload
                where env = cron.env() and large and (schedule_id, version) not in (table used) limit ?))""";

    private Payloads() {}

    public static Map<PayloadRef, Payload> read(Scope scope, Collection<PayloadRef> wanted) {
        Map<PayloadRef, Payload> found = new HashMap<>();
        for (List<PayloadRef> part :
                Parts.byWeight(new LinkedHashSet<>(wanted), PayloadRef::bytes, BYTES_PER_STATEMENT)) {
            READ.run(scope.sql(), part, (ref, row) -> Map.entry(ref, new Payload(row.text("payload"))))
                    .forEach(read -> found.put(read.getKey(), read.getValue()));
        }
        return found;
    }

    /** Keeps a schedule's present payload for those that refer to it, before the schedule gets another. */
    public static void keep(Tx tx, PayloadRef present) {
        tx.sql().defer(KEEP, rows -> {}, present.isLarge(), present.schedule().id());
    }

    /** Removes at most so many of the large ones that nothing refers to any more, and answers how many. */
    public static int removeUnused(Tx tx, int most) {
        return tx.sql().execute(REMOVE_UNUSED, most);
    }
}

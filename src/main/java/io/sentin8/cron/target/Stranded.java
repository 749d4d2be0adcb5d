package io.sentin8.cron.target;

import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Tx;
import java.util.List;
import java.util.Locale;

/** Active and paused schedules whose URL no target covers. Each of their jobs would become a dead letter. */
public final class Stranded {
    /** Tests one row of a query that calls it {@code schedule}. */
    public static final String CONDITION = """
            (status in ('active', 'paused') and queue is null
             and not exists (select from cron.target where env = cron.env() and starts_with(schedule.address, target.address)))""";

    /**
     * Finds them all, and reads no covered schedule. A target covers a range of the index of addresses, so they lie in
     * the gaps between those ranges. Every URL sorts between 'http' and 'httq', and no queue does.
     */
    public static final String ALL = """
            select id, name, address
            from (select coalesce(max(address || chr(127)) over earlier, 'http') as low, address as high
                  from (select address from cron.target where env = cron.env() union all select 'httq') prefix
                  window earlier as (order by address rows between unbounded preceding and 1 preceding)) gap,
            lateral (select * from cron.schedule where env = cron.env() and status <> 'deleted' and address >= gap.low and address < gap.high
                     order by address offset 0) uncovered
            where status <> 'finished'""";

    private static final String UNDER = "select count(*), min(name) as name from (" + ALL
            + ") stranded where starts_with(address, ?) having count(*) > 0";

    private Stranded() {}

    /** For the prefix that a target has just left. What was stranded before does not lie under it. */
    static void refuseAnyUnder(Tx tx, String address) {
        tx.sql()
                .first(UNDER, row -> refusal(row.bigint("count"), row.text("name")), address)
                .ifPresent(refusal -> {
                    throw refusal;
                });
    }

    private static Problem refusal(long count, String first) {
        return Problem.of(
                409,
                List.of(new FieldError(
                        "url_prefix",
                        String.format(
                                Locale.ROOT,
                                "would leave %,d %s without a target (%s%s); register the new prefix as another target and move"
                                        + " the schedules first, or force the change",
                                count,
                                count == 1 ? "schedule" : "schedules",
                                first,
                                count == 1 ? "" : " is the first"),
                        " with force=true")));
    }
}

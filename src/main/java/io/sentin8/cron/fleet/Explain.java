package io.sentin8.cron.fleet;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import java.time.Instant;
import java.util.UUID;

/** Says whether a schedule ran at an instant, and if not, why. */
public final class Explain {
    private final Transactions transactions;

    public Explain(Transactions transactions) {
        this.transactions = transactions;
    }

    public JsonObject explain(Access access, UUID scheduleId, Fields query) {
        Tenant tenant = access.as(Role.READ);
        Instant asked = query.required("at", Formats::instant);
        query.check();
        Instant at = requireNonNull(asked);
        // The schedule is read before its history, so a slot that is settled meanwhile is found in one or the other.
        Explanation found =
                transactions.read(tenant, tx -> new Inquiry(tx, Schedule.existing(tx, scheduleId), at).answer());
        return new JsonObject()
                .put("schedule_id", scheduleId)
                .put("at", at)
                .put("slot", found.hasSlot() ? at : null)
                .put("outcome", found.outcome())
                .put("explanation", found.sentence())
                .put("job", found.job() == null ? null : found.job().view());
    }
}

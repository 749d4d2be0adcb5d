package io.sentin8.cron.fleet;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.timing.WallClock;
import io.sentin8.cron.timing.Zones;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Says whether a schedule ran at an instant, and if not, why. */
public final class Explain {
    public static final List<Filter> FILTERS = Filters.declaredBy(Explain::instant);

    /**
     * What became of an instant.
     *
     * @param slot the instant, if the schedule was due then
     * @param blockingJob the earlier job that kept this slot from running, or keeps it waiting
     */
    public record Answer(
            UUID scheduleId,
            Instant at,
            @Nullable Instant slot,
            Explanation.Outcome outcome,
            String explanation,
            @Nullable Job job,
            @Nullable Job blockingJob) {}

    private final Transactions transactions;

    public Explain(Transactions transactions) {
        this.transactions = transactions;
    }

    public Answer explain(Access access, UUID scheduleId, Fields query) {
        Tenant tenant = access.as(Role.READ);
        query.require("at");
        Instant asked = instant(new Filters(query));
        TimeWording times = new TimeWording(query.text("timezone", name -> new WallClock(Zones.of(Zones.name(name)))));
        query.check();
        Instant at = requireNonNull(asked);
        // The schedule is read before its history, so a slot that is settled meanwhile is found in one or the other.
        Explanation found =
                transactions.read(tenant, tx -> new Inquiry(tx, Schedule.existing(tx, scheduleId), at, times).answer());
        return new Answer(
                scheduleId,
                at,
                found.hasSlot() ? at : null,
                found.outcome(),
                found.sentence(),
                found.job(),
                found.blockingJob());
    }

    private static @Nullable Instant instant(Filters filters) {
        return filters.text("at", "At", ValueKind.TIME, Formats::instant);
    }
}

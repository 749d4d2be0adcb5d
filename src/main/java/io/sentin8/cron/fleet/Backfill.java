package io.sentin8.cron.fleet;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.Filters;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Plan;
import io.sentin8.cron.tenant.PlanToken;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.Timetable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs skipped slots on request: in order, each once, with the schedule's present payload and target. */
public final class Backfill {
    public static final List<Filter> FILTERS = Filters.declaredBy(Range::from);

    private static final int MOST = 1_000;
    private static final int PAGE = 200;

    /** A run of skipped slots is stored under its last, so the first that ends past the range may still reach into it. */
    private static final String SKIPS = """
            select id, skipped_from, scheduled_for from cron.ended_job
            where env = cron.env() and schedule_id = ? and id > ? and trigger = 'schedule' and (status = 'skipped' or id >= ?)
            order by schedule_id, id limit\s""" + PAGE;

    private static final String DONE =
            "select scheduled_for from cron.job where env = cron.env() and schedule_id = ? and backfill and scheduled_for between ? and ?";

    /** The slots that got a job, or would. */
    public record Result(
            boolean dryRun,
            int count,
            List<Instant> slots,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            PlanToken planToken) {}

    private record Range(@Nullable Instant from, @Nullable Instant to) {
        static Range from(Filters filters) {
            return new Range(filters.from("From"), filters.to("To"));
        }
    }

    private record Skip(UUID id, @Nullable Instant first, Instant last) {}

    private final Transactions transactions;

    public Backfill(Transactions transactions) {
        this.transactions = transactions;
    }

    public Result run(Access access, UUID scheduleId, Fields fields) {
        Tenant tenant = access.as(Role.ADMIN);
        FILTERS.forEach(bound -> fields.require(bound.name()));
        Range range = Range.from(new Filters(fields));
        Instant from = range.from();
        Instant to = range.to();
        Plan plan = Plan.from(fields);
        if (from != null && to != null && to.isBefore(from)) {
            fields.reject("to", "must not be before from");
        }
        fields.check();
        return transactions.writeUnless(
                plan.dryRun(), tenant, tx -> run(tx, scheduleId, requireNonNull(from), requireNonNull(to), plan));
    }

    private static Result run(Tx tx, UUID scheduleId, Instant from, Instant to, Plan plan) {
        // Before the lock, since a range may hold a long history and skips never change.
        List<Instant> skipped = skippedSlots(tx, scheduleId, from, to);
        LockedSchedules schedules = LockedSchedules.lock(tx, scheduleId);
        LockedSchedule schedule = schedules.get(scheduleId);
        schedule.requireRunnable();
        List<Instant> all =
                skipped.stream().filter(notBackfilled(tx, scheduleId, from, to)).toList();
        List<Instant> slots = all.stream()
                .filter(slot -> !slot.isAfter(plan.until().orElse(to)))
                .toList();
        Result foreseen = dryRun(tx, scheduleId, slots);
        plan.require(requireNonNull(foreseen.planToken()), () -> dryRun(tx, scheduleId, all));
        if (!slots.isEmpty()) {
            // A microsecond apart, since jobs start in the order of their times.
            Instant first = tx.now().minus(slots.size(), ChronoUnit.MICROS);
            IntStream.range(0, slots.size())
                    .forEach(index -> schedule.backfill(slots.get(index), first.plus(index, ChronoUnit.MICROS)));
            schedules.save();
            Journal.record(
                    tx,
                    new AuditEntry(
                            "schedule:backfilled",
                            scheduleId,
                            scheduleId,
                            null,
                            new JsonObject()
                                    .put("schedule_name", schedule.name())
                                    .put("from", slots.get(0))
                                    .put("to", slots.get(slots.size() - 1))
                                    .put("count", slots.size())));
        }
        return plan.dryRun() ? foreseen : new Result(false, slots.size(), slots, null);
    }

    /** The version decides which payload the jobs carry, and where to. A schedule may go on skipping, so the token ends with the last slot. */
    private static Result dryRun(Tx tx, UUID scheduleId, List<Instant> slots) {
        PlanToken token = PlanToken.of(
                tx.environment(),
                "backfill",
                List.of(scheduleId, Schedule.existing(tx, scheduleId).version(), slots));
        return new Result(true, slots.size(), slots, slots.isEmpty() ? token : token.upTo(slots.get(slots.size() - 1)));
    }

    private static Predicate<Instant> notBackfilled(Tx tx, UUID scheduleId, Instant from, Instant to) {
        Set<Instant> done = Set.copyOf(tx.sql().query(DONE, row -> row.instant("scheduled_for"), scheduleId, from, to));
        return slot -> !done.contains(slot);
    }

    private static List<Instant> skippedSlots(Tx tx, UUID scheduleId, Instant from, Instant to) {
        Predicate<Instant> wanted = notBackfilled(tx, scheduleId, from, to);
        List<Instant> slots = new ArrayList<>();
        for (List<Skip> page = skips(tx, scheduleId, Ids.lowest(from), to); !page.isEmpty(); ) {
            for (Skip skip : page) {
                slotsOf(tx, scheduleId, skip, from)
                        .takeWhile(slot -> !slot.isAfter(to) && !slot.isAfter(skip.last()))
                        .filter(wanted)
                        .limit(MOST + 1L - slots.size())
                        .forEach(slots::add);
                if (slots.size() > MOST) {
                    throw Problem.invalid(
                            "to",
                            "takes in more than 1,000 skipped slots; the first 1,000 end at " + slots.get(MOST - 1));
                }
                if (!skip.last().isBefore(to)) {
                    return slots;
                }
            }
            page = skips(tx, scheduleId, page.get(page.size() - 1).id(), to);
        }
        return slots;
    }

    private static List<Skip> skips(Tx tx, UUID scheduleId, UUID after, Instant to) {
        return tx.sql()
                .query(
                        SKIPS,
                        row -> new Skip(row.id("id"), row.instantOrNull("skipped_from"), row.instant("scheduled_for")),
                        scheduleId,
                        after,
                        Ids.lowest(to));
    }

    /** By the timing that the schedule had then. It may run on past the skip's end. */
    private static Stream<Instant> slotsOf(Tx tx, UUID scheduleId, Skip skip, Instant from) {
        Instant first = skip.first();
        if (first == null || first.equals(skip.last())) {
            return Stream.ofNullable(first);
        }
        Timetable timetable = Version.at(tx, scheduleId, skip.last()).timetable();
        return (first.isBefore(from) ? timetable.next(from.minusNanos(1)) : Optional.of(first))
                .map(timetable::from)
                .orElseGet(Stream::empty);
    }
}

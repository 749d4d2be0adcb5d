package io.sentin8.cron.deadletter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Sql;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.job.Lanes;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One transaction of a task. It republishes only where there is room, so that due fires never wait behind much of it. */
final class LetterBatch {
    private static final int MOST = 100;

    /** So many replays may wait behind a schedule's open job. Its next slot waits behind them. */
    private static final int QUEUED_PER_SCHEDULE = 2;

    /** While so many jobs are due at a target, no more are added. A queue's workers take more at once. */
    private static final int DUE_AT_A_TARGET = 32;

    private static final int DUE_IN_A_QUEUE = 1_000;

    /** It hops from one schedule to the next in the index, however many letters each has. */
    private static final String NEXT_SCHEDULES = """
            with recursive owner as (
                (select schedule_id from cron.dead_letter where env = cron.env() and schedule_id > ? order by schedule_id limit 1)
                union all
                select following.* from owner, lateral (
                    select schedule_id from cron.dead_letter where env = cron.env() and schedule_id > owner.schedule_id
                    order by schedule_id limit 1) following)
            select * from owner limit\s""" + MOST;

    private static final String DUE = """
            select count(*) from (select from cron.open_job where env = cron.env() and status = 'pending' and target = ? and due_at <= ? order by due_at limit ?) due""";

    /**
     * What a batch did.
     *
     * @param reached the schedule after which the round goes on; null at its end
     * @param leftSome whether letters that it passed need another round
     */
    record Result(int done, @Nullable UUID reached, boolean leftSome) {}

    private static final UUID BEFORE_ALL = new UUID(0, 0);

    private record Letter(UUID id, UUID scheduleId) {}

    private final Tx tx;
    private final LetterTask task;
    private final int budget;
    private final Map<String, Boolean> crowded = new HashMap<>();
    private final List<HeldLetter.Decision> decisions = new ArrayList<>();
    private boolean leftSome;

    LetterBatch(Tx tx, LetterTask task) {
        this.tx = tx;
        this.task = task;
        // At a rate, a batch is a tenth of a second's worth.
        budget = task.ratePerSecond() == null
                ? MOST
                : Math.max(1, Math.min(MOST, task.ratePerSecond().intValue() / 10));
    }

    Result run() {
        tx.sql().set("enable_sort", "off");
        List<UUID> schedules = task.filter().schedule().id() == null
                ? tx.sql()
                        .query(
                                NEXT_SCHEDULES,
                                row -> row.id("schedule_id"),
                                requireNonNullElse(task.reached(), BEFORE_ALL))
                : List.of(task.filter().schedule().id());
        int each = task.latestOnly()
                ? 1
                : Math.min(budget, Math.max(QUEUED_PER_SCHEDULE + 1, MOST / Math.max(1, schedules.size())));
        Map<UUID, List<UUID>> letters = letters(schedules, each);
        tx.sql().set("enable_sort", "on");
        ScheduleLocks.awaitEach(tx, letters.keySet());
        LockedSchedules locked = LockedSchedules.open(tx, tx.keys(letters.keySet()));
        Map<UUID, List<HeldLetter>> held =
                HeldLetter.read(
                                tx,
                                letters.values().stream().flatMap(List::stream).toList())
                        .stream()
                        .collect(Collectors.groupingBy(letter -> letter.letter().scheduleId()));
        UUID reached = task.reached();
        boolean wholeRound = schedules.size() < MOST;
        for (UUID schedule : schedules) {
            List<HeldLetter> own = held.getOrDefault(schedule, List.of());
            boolean wanted = !own.isEmpty() && canEverGo(locked.get(schedule));
            // A task that takes only the latest letters has a single round, so it waits where it is.
            if (decisions.size() >= budget || (wanted && task.latestOnly() && !hasRoom(locked.get(schedule)))) {
                wholeRound = false;
                break;
            }
            if (wanted) {
                int taken = take(locked, own);
                leftSome |= !task.latestOnly()
                        && (taken < own.size()
                                || requireNonNull(letters.get(schedule)).size() == each);
            }
            reached = schedule;
        }
        HeldLetter.save(tx, locked, decisions);
        return new Result(decisions.size(), wholeRound ? null : requireNonNullElse(reached, BEFORE_ALL), leftSome);
    }

    private Map<UUID, List<UUID>> letters(List<UUID> schedules, int each) {
        Sql matching = task.filter()
                .narrow(tx, "select id, schedule_id from cron.dead_letter")
                .where("schedule_id = wanted.owner", List.of());
        String order = task.latestOnly() ? "schedule_id desc, id desc" : "schedule_id, id";
        Sql ofEach = new Sql(
                        "select letter.* from unnest(?::uuid[]) wanted(owner), lateral (",
                        List.of(SqlArray.ids(schedules)))
                .followedBy(matching.ordered(order, each), ") letter");
        return tx.sql().query(ofEach, row -> new Letter(row.id("id"), row.id("schedule_id"))).stream()
                .collect(
                        Collectors.groupingBy(Letter::scheduleId, Collectors.mapping(Letter::id, Collectors.toList())));
    }

    /** Stops at the first that cannot go, which keeps a schedule's letters in order. */
    private int take(LockedSchedules locked, List<HeldLetter> letters) {
        int taken = 0;
        while (taken < letters.size()
                && decisions.size() < budget
                && hasRoom(locked.get(letters.get(taken).letter().scheduleId()))) {
            HeldLetter letter = letters.get(taken++);
            decisions.add(
                    task.action() == LetterAction.DISCARD ? letter.discard() : letter.republish(locked, tx.now()));
        }
        return taken;
    }

    /** A task does not wait for a resume that may never come. */
    private boolean canEverGo(LockedSchedule schedule) {
        return task.action() == LetterAction.DISCARD
                || (schedule.status() != ScheduleStatus.DELETED && schedule.queued() < Lanes.MAX_QUEUED);
    }

    /** Where nothing fires anyway, replays keep nothing waiting. With only one for each schedule, a queue has room. */
    private boolean hasRoom(LockedSchedule schedule) {
        if (task.action() == LetterAction.DISCARD || schedule.status() == ScheduleStatus.PAUSED) {
            return canEverGo(schedule);
        }
        if (task.latestOnly()
                && schedule.route().filter(route -> route.nextProbe().isEmpty()).isEmpty()) {
            return true;
        }
        return (task.latestOnly() || schedule.queued() < QUEUED_PER_SCHEDULE)
                && !crowded.computeIfAbsent(schedule.target(), this::isCrowded);
    }

    private boolean isCrowded(String target) {
        int most = QueueName.ofTarget(target).isPresent() ? DUE_IN_A_QUEUE : DUE_AT_A_TARGET;
        return tx.sql()
                        .first(DUE, row -> row.bigint("count"), target, tx.now(), most)
                        .orElseThrow()
                >= most;
    }
}

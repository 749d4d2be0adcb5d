package io.sentin8.cron.job;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.problem.Problem;
import java.util.BitSet;
import java.util.stream.Stream;

/** The places that one schedule's unended jobs take up. An open job holds a lane, on which an index is unique. */
public final class Lanes {
    /** Joins a query whose table {@code schedule} has the schedule's id. */
    public static final String JOIN = """
            lateral (select string_agg(lane::text, ' ') as lanes, count(*) filter (where lane is null) as queued,
                            count(*) filter (where trigger = 'schedule') as slots,
                            count(lane) filter (where trigger = 'schedule') as open_slots,
                            count(lane) filter (where %s) as open_backfills
                     from ((select lane, trigger, request_key from cron.open_job
                            where schedule_id = schedule.id and status in ('pending', 'running') order by lane)
                           union all
                           (select lane, trigger, request_key from cron.open_job
                            where schedule_id = schedule.id and status = 'queued' order by id)) unended) lanes""".formatted(Origin.IS_BACKFILL);

    public static final int MAX_QUEUED = 1_000;

    private final BitSet taken = new BitSet();
    private long queued;
    private long slots;
    private long openSlots;
    private boolean openBackfill;

    public Lanes(Row row) {
        String lanes = row.textOrNull("lanes");
        if (lanes != null) {
            Stream.of(lanes.split(" ", -1)).mapToInt(Integer::parseInt).forEach(taken::set);
        }
        queued = row.bigint("queued");
        slots = row.bigint("slots");
        openSlots = row.bigint("open_slots");
        openBackfill = row.bigint("open_backfills") > 0;
    }

    /** A slot overlaps only with other slots' jobs. Behind a manual or replayed job it queues. */
    public boolean admitsSlot(Overlap overlap) {
        return slots < overlap.slots() || (openSlots < overlap.lanes() && queued < MAX_QUEUED);
    }

    /** Gives a new job a lane, or a place at the end of the queue. */
    public void admit(OpenJob job, Overlap overlap) {
        if (isSlot(job)) {
            slots++;
        } else if (queued >= MAX_QUEUED) {
            throw Problem.conflict(
                    "1,000 jobs already wait behind this schedule's open job; let some end, or cancel them");
        }
        queued++;
        if (queued == 1
                && promotable(overlap) > 0
                && !(openBackfill && job.origin().isBackfill())) {
            promote(job);
        }
    }

    /** How many queued jobs could have a lane now. */
    public int promotable(Overlap overlap) {
        return (int) Math.min(queued, Math.max(0, overlap.lanes() - taken.cardinality()));
    }

    public void promote(OpenJob job) {
        int lane = taken.nextClearBit(0);
        taken.set(lane);
        queued--;
        openSlots += isSlot(job) ? 1 : 0;
        openBackfill |= job.origin().isBackfill();
        job.promote(lane);
    }

    /** Frees the place of a job that has ended. */
    public void leave(OpenJob job) {
        Integer lane = job.lane();
        if (lane == null) {
            queued--;
        } else {
            taken.clear(lane);
            openBackfill &= !job.origin().isBackfill();
            openSlots -= isSlot(job) ? 1 : 0;
        }
        slots -= isSlot(job) ? 1 : 0;
    }

    private static boolean isSlot(OpenJob job) {
        return job.origin().trigger() == Trigger.SCHEDULE;
    }

    public boolean hasOpenBackfill() {
        return openBackfill;
    }

    public long queued() {
        return queued;
    }

    public boolean isEmpty() {
        return taken.isEmpty() && queued == 0;
    }
}

package io.sentin8.cron.job;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.problem.Problem;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * The places that one schedule's unended jobs take up. A pending or running job holds a lane, on which an index is unique. A job
 * that finds no other begins a new generation of lanes, so no look-up passes the index entries of those that ended.
 */
public final class Lanes {
    /** Joins a query whose table {@code state} is a schedule's row of {@code cron.schedule_state}. */
    public static final String JOIN = """
            lateral (select string_agg(lane::text, ' ') as lanes,
                            count(*) filter (where lane is null) as queued,
                            count(*) filter (where trigger = 'schedule') as slots,
                            count(lane) filter (where trigger = 'schedule') as open_slots,
                            count(lane) filter (where backfill) as open_backfills,
                            count(*) filter (where lane is null and backfill) as queued_backfills
                     from ((select lane, trigger, backfill from cron.open_job
                            where env = state.env and schedule_id = state.id and generation = state.generation
                              and status in ('pending', 'running') order by lane)
                           union all
                           (select lane, trigger, backfill from cron.open_job
                            where env = state.env and schedule_id = state.id and status = 'queued' order by id)) unended
                     where not state.idle) lanes""";

    public static final int MAX_QUEUED = 1_000;

    private final BitSet taken = new BitSet();
    private long generation;
    private long queued;
    private long queuedBackfills;
    private long slots;
    private long openSlots;
    private boolean openBackfill;

    public Lanes(Row row) {
        String lanes = row.textOrNull("lanes");
        if (lanes != null) {
            Stream.of(lanes.split(" ", -1)).mapToInt(Integer::parseInt).forEach(taken::set);
        }
        generation = row.bigint("generation");
        queued = row.bigint("queued");
        queuedBackfills = row.bigint("queued_backfills");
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
        generation += isEmpty() ? 1 : 0;
        job.join(generation);
        countQueued(job, 1);
        if (queued == 1 && promotable(overlap, job.origin().backfill()) > 0) {
            promote(job);
        }
    }

    /** How many queued jobs of one sort could have a lane now. Backfills go one at a time. */
    public int promotable(Overlap overlap, boolean backfills) {
        long waiting = backfills ? Math.min(queuedBackfills, openBackfill ? 0 : 1) : queued - queuedBackfills;
        return (int) Math.min(waiting, Math.max(0, overlap.lanes() - taken.cardinality()));
    }

    public void promote(OpenJob job) {
        int lane = taken.nextClearBit(0);
        taken.set(lane);
        countQueued(job, -1);
        openSlots += isSlot(job) ? 1 : 0;
        openBackfill |= job.origin().backfill();
        job.promote(lane);
    }

    /** Frees the place of a job that has ended. */
    public void leave(OpenJob job) {
        Integer lane = job.lane();
        if (lane == null) {
            countQueued(job, -1);
        } else {
            taken.clear(lane);
            openBackfill &= !job.origin().backfill();
            openSlots -= isSlot(job) ? 1 : 0;
        }
        slots -= isSlot(job) ? 1 : 0;
    }

    private static boolean isSlot(OpenJob job) {
        return job.origin().trigger() == Trigger.SCHEDULE;
    }

    private void countQueued(OpenJob job, int change) {
        queued += change;
        queuedBackfills += job.origin().backfill() ? change : 0;
    }

    public long generation() {
        return generation;
    }

    public long queued() {
        return queued;
    }

    public boolean isEmpty() {
        return taken.isEmpty() && queued == 0;
    }
}

package io.sentin8.cron.schedule;

import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.RowAddress;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.Lanes;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.job.Origin;
import io.sentin8.cron.job.Overlap;
import io.sentin8.cron.job.SkipReason;
import io.sentin8.cron.job.Trigger;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.target.Destination;
import io.sentin8.cron.target.Route;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.timing.OneShot;
import io.sentin8.cron.timing.PassedSlots;
import io.sentin8.cron.timing.SlotSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One of the {@link LockedSchedules}. Here each slot becomes a job or a recorded skip, exactly once. */
public final class LockedSchedule {
    /** A slot is settled no earlier than this before it is due. */
    public static final Duration FURTHEST_AHEAD = Duration.ofMillis(70);

    /** Time enough for any node that is up to have seen a new schedule. */
    private static final Duration JUST_MADE = Duration.ofSeconds(5);

    private final LockedSchedules batch;
    private final RowKey key;
    private final UUID id;
    private final String name;
    private final PayloadRef payload;
    private final @Nullable Payload smallPayload;
    private final Lanes lanes;
    private Rules rules;
    private ScheduleStatus status;
    private @Nullable Pause pause;
    private long stamp;
    private Progress progress;
    private Deadline deadline;
    private StateRow stored;
    private @Nullable RowAddress address;

    LockedSchedule(LockedSchedules batch, StateRow state, RowAddress address, Lanes lanes, FiringRules definition) {
        this.batch = batch;
        this.lanes = lanes;
        key = state.key();
        id = key.id();
        name = definition.name();
        payload = definition.payload();
        smallPayload = definition.smallPayload();
        rules = definition.rules();
        status = definition.status();
        pause = definition.pause();
        stamp = state.stamp();
        progress = state.progress();
        deadline = state.deadline();
        stored = state;
        this.address = address;
    }

    /** Settles the slots whose fire is due. Answers the jobs that they got. */
    public List<OpenJob> fire(Instant now) {
        return settle(now.minus(rules.delay(id)));
    }

    /**
     * Also settles a slot whose fire is only just ahead, so that its call can leave on time. That is done only with no
     * unended job, since overlap must be judged at the due time.
     */
    public List<OpenJob> fireAhead(Instant now, Instant claimUntil) {
        Instant next = stored.dueAt();
        return fire(next != null && next.isAfter(now) && !next.isAfter(claimUntil) && lanes.isEmpty() ? next : now);
    }

    /** Waits until a slot that was settled ahead is due, so that no change comes between its start and its call. */
    void awaitFireAhead() {
        if (progress.lastSlot() == null) {
            return;
        }
        Instant fire = rules.fireTime(id, progress.lastSlot());
        long giveUp = System.nanoTime() + TimeUnit.SECONDS.toNanos(1); // on a clock that stands still
        for (Duration left = Duration.between(batch.scope().now(), fire);
                left.compareTo(Duration.ZERO) > 0
                        && left.compareTo(FURTHEST_AHEAD) <= 0
                        && giveUp - System.nanoTime() > 0;
                left = Duration.between(batch.scope().now(), fire)) {
            LockSupport.parkNanos(left.toNanos());
        }
    }

    /** Settles the slots up to an instant, those that still wait out their jitter too. */
    public List<OpenJob> settle(Instant until) {
        PassedSlots passed = status == ScheduleStatus.ACTIVE ? advance(until) : null;
        if (passed == null) {
            return List.of();
        }
        if (rules.successDeadline() != null) {
            deadline = deadline.startedIfIdle(dueSince(passed.all().from()).plus(rules.successDeadline()));
        }
        SlotSpan earlier = passed.earlier();
        // An interval's first slot comes due when the schedule is made, which may be a moment before the second.
        if (earlier != null
                && earlier.count() == 1
                && earlier.from().isBefore(Ids.madeAt(id))
                && until.isBefore(Ids.madeAt(id).plus(JUST_MADE))) {
            return List.of(admitSlot(earlier.from()), admitSlot(passed.latest()));
        }
        if (earlier != null) {
            batch.jobs().skip(key, name, earlier, SkipReason.MISSED);
        }
        // No later slot would make up for a one-shot's, so it waits behind the job of its former time.
        if (rules.timetable().timing() instanceof OneShot || lanes.admitsSlot(rules.overlap())) {
            return List.of(admitSlot(passed.latest()));
        }
        batch.jobs().skip(key, name, SlotSpan.of(passed.latest()), SkipReason.OVERLAP);
        return List.of();
    }

    private OpenJob admitSlot(Instant slot) {
        Instant dueAt = rules.fireTime(id, slot);
        Instant startBy = rules.maxLateness() == null ? null : dueAt.plus(rules.maxLateness());
        return admit(new OpenJob(Origin.ofSlot(key, name, slot), payload, dueAt, startBy));
    }

    /** Accounts for the slots that have passed during a pause. */
    public void skipPaused(Instant now) {
        PassedSlots passed = status == ScheduleStatus.PAUSED ? advance(now) : null;
        if (passed != null) {
            batch.jobs().skip(key, name, passed.all(), SkipReason.PAUSED);
        }
    }

    private @Nullable PassedSlots advance(Instant until) {
        Instant first = progress.nextSlot();
        if (first == null || first.isAfter(until)) {
            return null;
        }
        PassedSlots passed = rules.timetable().passed(first, until);
        progress = progress.past(passed);
        return passed;
    }

    public OpenJob runNow(Instant now, @Nullable String requestKey) {
        return admit(new OpenJob(Origin.manual(key, name, now, requestKey), payload, now, null));
    }

    /** Runs a skipped slot after all. Jobs that are made in order start in order. */
    public OpenJob backfill(Instant slot, Instant now) {
        return admit(new OpenJob(Origin.backfill(key, name, slot, now), payload, now, null));
    }

    public OpenJob admit(OpenJob job) {
        lanes.admit(job, rules.overlap());
        putInLine(job);
        return job;
    }

    /** Has the job wait for the schedule's current target, and for the end of any pause. */
    public void putInLine(OpenJob job) {
        batch.jobs().putInLine(job, target(), status == ScheduleStatus.PAUSED);
    }

    /** What its jobs wait for: a queue, a target, or nothing if none covers its URL. */
    public String target() {
        return rules.destination() instanceof Destination.Workers workers
                ? workers.queue().target()
                : route().map(Route::target).orElse("");
    }

    public void requireRunnable() {
        if (status == ScheduleStatus.PAUSED || status == ScheduleStatus.DELETED) {
            throw Problem.conflict("The schedule is " + Words.of(status) + ", so it cannot run");
        }
    }

    public String name() {
        return name;
    }

    public void extendLease(OpenJob job, Instant expiresAt) {
        batch.jobs().extendLease(job, expiresAt);
    }

    public void start(OpenJob job, Instant now, Instant leaseExpiresAt) {
        putInLine(job);
        batch.jobs().start(job, now, leaseExpiresAt);
        // It is not worth a write of its own; the attempt's end notes it in any case.
        if (!progress.equals(stored.progress())) {
            progress = progress.ranAt(now);
        }
    }

    public void endAttempt(OpenJob job, Outcome outcome, Instant endedAt) {
        if (outcome instanceof Outcome.Unsent) {
            batch.jobs().takeBack(job);
        } else {
            progress = progress.ranAt(job.lease().orElseThrow().startedAt());
            batch.jobs()
                    .endAttempt(
                            job,
                            outcome,
                            endedAt,
                            rules.retry(),
                            dueSince(job.origin().scheduledFor()));
            deadline = job.status() == JobStatus.COMPLETED && !makesUpForAnOldSlot(job) ? Deadline.NONE : deadline;
            progress = job.status() == JobStatus.COMPLETED
                    ? progress.succeededAt(endedAt)
                    : progress.withRetries(job.status().hasEnded() ? 0 : job.retryCount());
        }
        releaseIfEnded(job);
    }

    /** Its success says nothing of the slots since. */
    private boolean makesUpForAnOldSlot(OpenJob job) {
        Origin origin = job.origin();
        return (origin.trigger() == Trigger.REPLAY || origin.backfill())
                && progress.lastSlot() != null
                && origin.scheduledFor().isBefore(progress.lastSlot());
    }

    /** An interval's first slot lies before the schedule was made, which is no lateness. */
    private Instant dueSince(Instant slot) {
        return Collections.max(List.of(Ids.madeAt(id), rules.fireTime(id, slot)));
    }

    public void checkDeadline(Instant now) {
        deadline = deadline.checked(now);
    }

    /** Since it was last stored. */
    boolean hasTurnedOverdueOrBack() {
        return stored.deadline().overdue() != deadline.overdue() && status != ScheduleStatus.DELETED;
    }

    /** How many jobs wait behind the open ones. */
    public long queued() {
        return lanes.queued();
    }

    public void skipAsTooLate(OpenJob job) {
        batch.jobs().skipAsTooLate(job);
        releaseIfEnded(job);
    }

    public void cancel(OpenJob job) {
        batch.jobs().cancel(job, status == ScheduleStatus.DELETED ? "schedule_deleted" : "requested");
        if (job.status().hasEnded() && job.retryCount() > 0) {
            progress = progress.withRetries(0);
        }
        releaseIfEnded(job);
    }

    private void releaseIfEnded(OpenJob job) {
        if (job.status().hasEnded()) {
            lanes.leave(job);
        }
    }

    /** Takes on a change. The caller has settled the slots that were due under the old rules. */
    public void become(Rules newRules, ScheduleStatus newStatus, @Nullable Pause newPause, @Nullable Instant nextSlot) {
        Instant now = batch.scope().now();
        Duration length = newRules.successDeadline();
        deadline = newStatus == ScheduleStatus.DELETED
                ? Deadline.NONE
                : deadline.changed(rules.successDeadline(), length, newPause != null, now);
        if (length != null && pause != null && newPause == null && nextSlot != null && nextSlot.isBefore(now)) {
            deadline = deadline.startedIfIdle(now.plus(length)); // a one-shot that has waited out the pause
        }
        restamp();
        rules = newRules;
        status = newStatus;
        pause = newPause;
        progress = progress.headingFor(nextSlot);
        JobStore.ofSchedule(batch.scope(), key, lanes)
                .forEach(status == ScheduleStatus.DELETED ? this::cancel : this::putInLine);
    }

    public void followZoneRules(Instant changedAt) {
        progress = progress.underPresentZoneRules(rules.timetable(), changedAt);
    }

    /** Backfilled slots go one at a time, and after all other jobs. */
    void promoteQueued() {
        promote(false);
        promote(true);
    }

    private void promote(boolean backfills) {
        int count = lanes.promotable(rules.overlap(), backfills);
        if (count > 0) {
            for (OpenJob job : JobStore.firstQueued(batch.scope(), key, backfills, count)) {
                lanes.promote(job);
                putInLine(job);
            }
        }
    }

    boolean finishIfSpent() {
        boolean spent = status == ScheduleStatus.ACTIVE && progress.nextSlot() == null && lanes.isEmpty();
        if (spent) {
            status = ScheduleStatus.FINISHED;
            restamp();
        }
        return spent;
    }

    /** Tells every node that the schedule's own row has changed. */
    private void restamp() {
        stamp = StateRow.newStamp();
    }

    /** The state to store, if it differs from what was last stored. */
    StateRow.@Nullable Change takeChange(Instant now) {
        StateRow before = stored;
        stored = new StateRow(
                key,
                lanes.generation(),
                lanes.isEmpty(),
                stamp,
                pause != null,
                StateRow.dueAt(id, rules, pause, progress),
                progress,
                deadline);
        if (stored.equals(before)) {
            return null;
        }
        FiringRules.forgetUnlessSoonNeeded(stored, now);
        StateRow.Change change = new StateRow.Change(stored, before.generation(), address, now);
        address = null;
        return change;
    }

    @Nullable
    Payload payloadAtHand(OpenJob job) {
        return job.payload().version() == payload.version() ? smallPayload : null;
    }

    public boolean isDueToResume(Instant now) {
        return pause != null && pause.resumeAt() != null && !pause.resumeAt().isAfter(now);
    }

    /** The next fire, if an open job would keep it from running. */
    public Optional<Instant> nextOverlapCheck() {
        return Optional.ofNullable(StateRow.dueAt(id, rules, pause, progress))
                .filter(next -> rules.overlap() != Overlap.ALLOW);
    }

    public Optional<Route> route() {
        return url().flatMap(batch::route);
    }

    Optional<Route.Wanted> url() {
        return rules.url().map(url -> new Route.Wanted(key.environment(), url));
    }

    public RowKey key() {
        return key;
    }

    public UUID id() {
        return id;
    }

    public Rules rules() {
        return rules;
    }

    public ScheduleStatus status() {
        return status;
    }

    public Progress progress() {
        return progress;
    }
}

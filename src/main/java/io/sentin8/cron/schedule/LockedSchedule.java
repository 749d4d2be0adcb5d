package io.sentin8.cron.schedule;

import io.sentin8.cron.callback.Destination;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.callback.Route;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.Lanes;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.job.Origin;
import io.sentin8.cron.job.Overlap;
import io.sentin8.cron.job.SkipReason;
import io.sentin8.cron.job.StoredPayload;
import io.sentin8.cron.job.Trigger;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.Problem;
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

/** One schedule in a {@link Ledger}. Here each slot becomes a job or a recorded skip, exactly once. */
public final class LockedSchedule {
    public static final Duration FURTHEST_AHEAD = Duration.ofMillis(40);

    /** Time enough for any node that is up to have seen a new schedule. */
    private static final Duration JUST_MADE = Duration.ofSeconds(5);

    private final Ledger ledger;
    private final UUID id;
    private final String name;
    private final StoredPayload payload;
    private final Lanes lanes;
    private Rules rules;
    private ScheduleStatus status;
    private @Nullable Pause pause;
    private Progress progress;
    private StateRow stored;
    private Deadline deadline;
    private Deadline storedDeadline;

    LockedSchedule(Ledger ledger, Row row) {
        this.ledger = ledger;
        id = row.id("id");
        name = row.text("name");
        payload = StoredPayload.from(row, StoredPayload.Table.SCHEDULE, id);
        lanes = new Lanes(row);
        rules = Rules.from(row);
        status = row.word("status", ScheduleStatus.class);
        pause = status == ScheduleStatus.PAUSED ? new Pause(null, row.instantOrNull("resume_at"), false) : null;
        progress = Progress.from(row);
        deadline = Deadline.from(row);
        storedDeadline = deadline;
        stored = StateRow.of(id, rules, pause, progress);
    }

    /** Settles the slots whose fire is due. Answers the jobs that they got. */
    List<OpenJob> fire(Instant now) {
        return settle(now.minus(rules.delay(id)));
    }

    /**
     * Also settles a slot whose fire is only just ahead, so that its call can leave on time. That is done only with no
     * unended job, since overlap must be judged at the due time.
     */
    public List<OpenJob> fireAhead(Instant now, Instant horizon) {
        Instant next = stored.dueAt();
        return fire(next != null && next.isAfter(now) && !next.isAfter(horizon) && lanes.isEmpty() ? next : now);
    }

    /** Waits until a slot that was settled ahead is due, so that no change comes between its start and its call. */
    void awaitFireAhead() {
        if (progress.lastSlot() == null) {
            return;
        }
        Instant fire = rules.fireTime(id, progress.lastSlot());
        long giveUp = System.nanoTime() + TimeUnit.SECONDS.toNanos(1); // on a clock that stands still
        for (Duration left = Duration.between(ledger.tx().now(), fire);
                left.compareTo(Duration.ZERO) > 0
                        && left.compareTo(FURTHEST_AHEAD) <= 0
                        && giveUp - System.nanoTime() > 0;
                left = Duration.between(ledger.tx().now(), fire)) {
            LockSupport.parkNanos(left.toNanos());
        }
    }

    /** Settles the slots up to an instant, those that still wait out their jitter too. */
    List<OpenJob> settle(Instant until) {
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
            ledger.jobs().skip(id, name, earlier, SkipReason.MISSED);
        }
        // No later slot would make up for a one-shot's, so it waits behind the job of its former time.
        if (rules.timetable().timing() instanceof OneShot || lanes.admitsSlot(rules.overlap())) {
            return List.of(admitSlot(passed.latest()));
        }
        ledger.jobs().skip(id, name, SlotSpan.of(passed.latest()), SkipReason.OVERLAP);
        return List.of();
    }

    private OpenJob admitSlot(Instant slot) {
        Instant dueAt = rules.fireTime(id, slot);
        Instant startBy = rules.maxLateness() == null ? null : dueAt.plus(rules.maxLateness());
        return admit(new OpenJob(Origin.ofSlot(id, name, slot), payload, dueAt, startBy));
    }

    /** Accounts for the slots that have passed during a pause. */
    void skipPaused(Instant now) {
        PassedSlots passed = status == ScheduleStatus.PAUSED ? advance(now) : null;
        if (passed != null) {
            ledger.jobs().skip(id, name, passed.all(), SkipReason.PAUSED);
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

    OpenJob runNow(Instant now, @Nullable String requestKey) {
        return admit(new OpenJob(Origin.manual(id, name, now, requestKey), payload, now, null));
    }

    /** Runs a skipped slot after all. Jobs that are made in order start in order. */
    public OpenJob backfill(Instant slot, Instant now) {
        return admit(new OpenJob(Origin.backfill(id, name, slot, now), payload, now, null));
    }

    public OpenJob admit(OpenJob job) {
        lanes.admit(job, rules.overlap());
        putInLine(job);
        return job;
    }

    /** Has the job wait for the schedule's current target, and for the end of any pause. */
    public void putInLine(OpenJob job) {
        ledger.jobs().await(job, target(), status == ScheduleStatus.PAUSED);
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
        ledger.jobs().extendLease(job, expiresAt);
    }

    public void start(OpenJob job, Instant now, Instant leaseExpiresAt) {
        putInLine(job);
        ledger.jobs().start(job, now, leaseExpiresAt);
        // It is not worth a write of its own; the attempt's end notes it in any case.
        if (!progress.equals(stored.progress())) {
            progress = progress.ranAt(now);
        }
    }

    public void endAttempt(OpenJob job, Outcome outcome, Instant endedAt) {
        if (outcome instanceof Outcome.Unsent) {
            ledger.jobs().takeBack(job);
        } else {
            progress = progress.ranAt(job.lease().orElseThrow().startedAt());
            ledger.jobs()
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
        return (origin.trigger() == Trigger.REPLAY || origin.isBackfill())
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

    @Nullable
    Instant deadlineAt() {
        return deadline.at();
    }

    Optional<Deadline.Change> takeDeadlineChange() {
        Deadline before = storedDeadline;
        storedDeadline = deadline;
        return deadline.equals(before)
                ? Optional.empty()
                : Optional.of(new Deadline.Change(
                        id, deadline, before.overdue() != deadline.overdue() && status != ScheduleStatus.DELETED));
    }

    /** How many jobs wait behind the open ones. */
    public long queued() {
        return lanes.queued();
    }

    public void skipAsTooLate(OpenJob job) {
        ledger.jobs().skipAsTooLate(job);
        releaseIfEnded(job);
    }

    void cancel(OpenJob job) {
        ledger.jobs().cancel(job, status == ScheduleStatus.DELETED ? "schedule_deleted" : "requested");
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
    void become(Rules newRules, ScheduleStatus newStatus, @Nullable Pause newPause, @Nullable Instant nextSlot) {
        Instant now = ledger.tx().now();
        Duration length = newRules.successDeadline();
        deadline = newStatus == ScheduleStatus.DELETED
                ? Deadline.NONE
                : deadline.changed(rules.successDeadline(), length, newPause != null, now);
        if (length != null && pause != null && newPause == null && nextSlot != null && nextSlot.isBefore(now)) {
            deadline = deadline.startedIfIdle(now.plus(length)); // a one-shot that has waited out the pause
        }
        rules = newRules;
        status = newStatus;
        pause = newPause;
        progress = progress.headingFor(nextSlot);
        JobStore.ofSchedule(ledger.tx(), id).forEach(status == ScheduleStatus.DELETED ? this::cancel : this::putInLine);
    }

    void followZoneRules(Instant changedAt) {
        progress = progress.underPresentZoneRules(rules.timetable(), changedAt);
    }

    /** Backfilled slots go one at a time, and after all others. */
    void promoteQueued() {
        promote(false, lanes.promotable(rules.overlap()));
        promote(true, lanes.hasOpenBackfill() ? 0 : Math.min(1, lanes.promotable(rules.overlap())));
    }

    private void promote(boolean backfills, int count) {
        if (count > 0) {
            for (OpenJob job : JobStore.firstQueued(ledger.tx(), id, backfills, count)) {
                lanes.promote(job);
                putInLine(job);
            }
        }
    }

    boolean finishIfSpent() {
        boolean spent = status == ScheduleStatus.ACTIVE && progress.nextSlot() == null && lanes.isEmpty();
        if (spent) {
            status = ScheduleStatus.FINISHED;
        }
        return spent;
    }

    /** The state to store, if it differs from what was last stored. */
    Optional<StateRow> takeChange() {
        StateRow before = stored;
        stored = StateRow.of(id, rules, pause, progress);
        return stored.equals(before) ? Optional.empty() : Optional.of(stored);
    }

    public boolean isDueToResume(Instant now) {
        return pause != null && pause.resumeAt() != null && !pause.resumeAt().isAfter(now);
    }

    /** The next fire, if an open job would keep it from running. */
    public Optional<Instant> nextOverlapCheck() {
        return Optional.ofNullable(stored.dueAt()).filter(next -> rules.overlap() != Overlap.ALLOW);
    }

    public Optional<Route> route() {
        return rules.url().flatMap(ledger::route);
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

    Progress progress() {
        return progress;
    }
}

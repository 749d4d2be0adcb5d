package io.sentin8.cron.job;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.SlotSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Moves jobs, each with its event, and then stores all the moves in a few statements. */
public final class JobBook {
    /** An outage has no end, and a job's row and events must. Further calls that cannot have run are not listed. */
    private static final int MOST_ATTEMPTS_IN_OUTAGES = 100;

    /** It also puts the job at the back of the line, so that another probes next. */
    private static final Duration AFTER_AN_EXCUSED_FAILURE = Duration.ofSeconds(1);

    private final Tx tx;
    private final Outbox outbox;
    private final Set<OpenJob> changed = new LinkedHashSet<>();
    private final List<OpenJob> saved = new ArrayList<>();
    private final List<Job> skips = new ArrayList<>();
    private final List<Facts.Fact> facts = new ArrayList<>();

    public JobBook(Tx tx, Outbox outbox) {
        this.tx = tx;
        this.outbox = outbox;
    }

    public void await(OpenJob job, String target, boolean paused) {
        job.await(target, paused);
        changed.add(job);
    }

    public void start(OpenJob job, Instant now, Instant leaseExpiresAt) {
        job.start(now, leaseExpiresAt);
        changed.add(job);
    }

    public void extendLease(OpenJob job, Instant expiresAt) {
        job.extendLease(expiresAt);
        changed.add(job);
    }

    public void takeBack(OpenJob job) {
        job.takeBack();
        changed.add(job);
        job.cancelReason().ifPresent(reason -> cancel(job, reason));
    }

    /** The event of a job that fails for good is its dead letter's to write. */
    public void endAttempt(OpenJob job, Outcome ending, Instant endedAt, RetryPolicy policy, Instant firstDue) {
        Outcome outcome = ending instanceof Outcome.Excused excused ? excused.failure() : ending;
        if (ending instanceof Outcome.Excused
                && !job.attemptEndingIn(outcome, endedAt).mayHaveRun()
                && job.attempts().size() >= MOST_ATTEMPTS_IN_OUTAGES
                && job.cancelReason().isEmpty()) {
            takeBack(job);
            job.postpone(endedAt.plus(AFTER_AN_EXCUSED_FAILURE));
            return;
        }
        job.endAttempt(outcome, endedAt);
        changed.add(job);
        if (!(outcome instanceof Outcome.Failed failed)) {
            tell(EventType.SCHEDULE_COMPLETED, job);
        } else if (job.cancelReason().isPresent()) {
            cancel(job, job.cancelReason().get());
        } else if (ending instanceof Outcome.Excused) {
            job.postpone(endedAt.plus(Collections.max(
                    List.of(AFTER_AN_EXCUSED_FAILURE, Collections.min(List.of(failed.retryAfter(), policy.cap()))))));
            tell(EventType.JOB_RETRIED, job);
        } else if (failed.reason() == Failure.ABANDONED) {
            tell(EventType.JOB_RETRIED, job);
        } else {
            policy.waitAfter(job.retryCount(), failed.retryAfter())
                    .ifPresentOrElse(
                            wait -> {
                                job.spendRetry(wait);
                                tell(EventType.JOB_RETRIED, job);
                            },
                            job::fail);
        }
        boolean first = job.attempts().size() == 1 && job.origin().trigger() == Trigger.SCHEDULE;
        Attempt attempt = job.attempts().get(job.attempts().size() - 1);
        facts.add(new Facts.Fact(
                job.origin(),
                job.status(),
                attempt.reason(),
                1,
                attempt,
                first ? Duration.between(firstDue, attempt.startedAt()) : null));
    }

    public void cancel(OpenJob job, String reason) {
        job.cancel(reason);
        changed.add(job);
        if (job.status().hasEnded()) {
            tell(EventType.JOB_CANCELLED, job);
        }
    }

    public void skipAsTooLate(OpenJob job) {
        job.skipAsTooLate();
        changed.add(job);
        tell(EventType.JOB_SKIPPED, job);
        facts.add(Facts.Fact.skipped(job.origin(), SkipReason.TOO_LATE, 1));
    }

    /** Accounts for slots that get no job. */
    public void skip(UUID scheduleId, String scheduleName, SlotSpan slots, SkipReason reason) {
        Origin origin = Origin.ofSlot(scheduleId, scheduleName, slots.to());
        Job skip = new Job(origin, JobStatus.SKIPPED, 0, Words.of(reason), List.of(), null, false, slots);
        skips.add(skip);
        facts.add(Facts.Fact.skipped(origin, reason, slots.count()));
        outbox.add(
                EventType.JOB_SKIPPED, scheduleId, skip.view(tx.environment()).put("job_id", origin.id()));
    }

    private void tell(EventType type, OpenJob job) {
        outbox.add(type, job.origin().scheduleId(), job.eventData(tx));
    }

    public List<OpenJob> saved() {
        return saved;
    }

    public void save() {
        if (changed.isEmpty() && skips.isEmpty()) {
            return;
        }
        JobStore.write(tx, changed, skips);
        DueJobs.announce(tx, changed);
        saved.addAll(changed);
        changed.clear();
        skips.clear();
        if (!facts.isEmpty()) {
            tx.sql().report(new Facts(tx.environment(), tx.now(), List.copyOf(facts)));
            facts.clear();
        }
    }
}

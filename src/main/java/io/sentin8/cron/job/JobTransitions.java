package io.sentin8.cron.job;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Outbox;
import io.sentin8.cron.event.Snapshot;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.timing.SlotSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every transition of a job, each with its event. A job that fails for good gets its dead letter here too. All that
 * has happened is then stored in a few statements.
 */
public final class JobTransitions {
    /** An outage has no end, and a job's row and events must. Further calls that cannot have run are not listed. */
    private static final int MOST_ATTEMPTS_IN_OUTAGES = 100;

    /** It also puts the job at the back of the line, so that another probes next. */
    private static final Duration AFTER_AN_EXCUSED_FAILURE = Duration.ofSeconds(1);

    private final Scope scope;
    private final Outbox outbox;
    private final Set<OpenJob> changed = new LinkedHashSet<>();
    private final List<Job> skips = new ArrayList<>();
    private final List<DeadLetter> letters = new ArrayList<>();
    private final List<Facts.Fact> facts = new ArrayList<>();

    public JobTransitions(Scope scope, Outbox outbox) {
        this.scope = scope;
        this.outbox = outbox;
    }

    /** Queued or pending, as its {@link Lanes} have decided: it waits for a target, and for the end of any pause. */
    public void putInLine(OpenJob job, String target, boolean paused) {
        job.putInLine(target, paused);
        changed.add(job);
    }

    /** From pending to running. */
    public void start(OpenJob job, Instant now, Instant leaseExpiresAt) {
        job.start(now, leaseExpiresAt);
        changed.add(job);
    }

    public void extendLease(OpenJob job, Instant expiresAt) {
        job.extendLease(expiresAt);
        changed.add(job);
    }

    /** From running back to pending, with no attempt on record; or to cancelled, if that was asked for meanwhile. */
    public void takeBack(OpenJob job) {
        job.takeBack();
        changed.add(job);
        job.cancelReason().ifPresent(reason -> cancel(job, reason));
    }

    /** From running to completed. After a failure: to cancelled if that was asked for, else to pending or failed. */
    public void endAttempt(OpenJob job, Outcome judged, Instant endedAt, RetryPolicy policy, Instant firstDue) {
        boolean excused = judged instanceof Outcome.Excused;
        Outcome outcome = judged instanceof Outcome.Excused outage ? outage.failure() : judged;
        if (excused
                && !job.attemptEndingIn(outcome, endedAt).mayHaveRun()
                && job.attempts().size() >= MOST_ATTEMPTS_IN_OUTAGES
                && job.cancelReason().isEmpty()) {
            takeBack(job);
            job.postpone(endedAt.plus(AFTER_AN_EXCUSED_FAILURE));
            return;
        }
        job.endAttempt(outcome, endedAt);
        changed.add(job);
        if (outcome instanceof Outcome.Failed failure) {
            afterFailure(job, failure, excused, endedAt, policy);
        } else {
            tell(EventType.SCHEDULE_COMPLETED, job);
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

    /** The job is pending again, and due at once, until this has had its say. */
    private void afterFailure(
            OpenJob job, Outcome.Failed failure, boolean excused, Instant endedAt, RetryPolicy policy) {
        if (job.cancelReason().isPresent()) {
            cancel(job, job.cancelReason().get());
        } else if (excused) {
            job.postpone(endedAt.plus(Collections.max(
                    List.of(AFTER_AN_EXCUSED_FAILURE, Collections.min(List.of(failure.retryAfter(), policy.cap()))))));
            tell(EventType.JOB_RETRIED, job);
        } else if (failure.reason() == Failure.ABANDONED) { // this node cut the call itself, so it spends no retry
            tell(EventType.JOB_RETRIED, job);
        } else {
            policy.waitAfter(job.retryCount(), failure.retryAfter())
                    .ifPresentOrElse(wait -> retry(job, wait), () -> fail(job));
        }
    }

    private void retry(OpenJob job, Duration wait) {
        job.spendRetry(wait);
        tell(EventType.JOB_RETRIED, job);
    }

    private void fail(OpenJob job) {
        job.fail();
        DeadLetter letter = new DeadLetter(job, scope.now());
        letters.add(letter);
        outbox.add(
                EventType.SCHEDULE_FAILED,
                job.origin().schedule(),
                letter.event(job.snapshot().eventFields()));
    }

    /** From queued or pending to cancelled. A running job is only marked. */
    public void cancel(OpenJob job, String reason) {
        job.cancel(reason);
        changed.add(job);
        if (job.status().hasEnded()) {
            tell(EventType.JOB_CANCELLED, job);
        }
    }

    /** From pending to skipped. */
    public void skipAsTooLate(OpenJob job) {
        job.skipAsTooLate();
        changed.add(job);
        tell(EventType.JOB_SKIPPED, job);
        facts.add(Facts.Fact.skipped(job.origin(), SkipReason.TOO_LATE, 1));
    }

    /** Accounts for slots that get no job. */
    public void skip(RowKey schedule, String scheduleName, SlotSpan slots, SkipReason reason) {
        Origin origin = Origin.ofSlot(schedule, scheduleName, slots.to());
        Job skip = new Job(origin, JobStatus.SKIPPED, 0, Words.of(reason), List.of(), null, false, false, slots);
        skips.add(skip);
        facts.add(Facts.Fact.skipped(origin, reason, slots.count()));
        outbox.add(EventType.JOB_SKIPPED, schedule, Snapshot.of(skip.eventFields()));
    }

    private void tell(EventType type, OpenJob job) {
        Job now = job.snapshot();
        outbox.add(
                type,
                job.origin().schedule(),
                CompactSuccessEvent.of(now)
                        .filter(any -> !job.payload().isLarge())
                        .map(success -> new Snapshot(success, job.payload().version()))
                        .orElseGet(() -> Snapshot.of(now.eventFields(), job.payload())));
    }

    public void save() {
        if (changed.isEmpty() && skips.isEmpty()) {
            return;
        }
        JobStore.write(scope, changed, skips);
        DeadLetter.INSERT.run(scope.sql(), letters);
        announceWhatIsDue();
        if (!facts.isEmpty()) {
            scope.sql().report(new Facts(scope.now(), List.copyOf(facts)));
        }
        Stream.of(changed, skips, letters, facts).forEach(Collection::clear);
    }

    /** A worker's lease may end before the next poll. A callback's lasts several seconds at least. */
    private void announceWhatIsDue() {
        Due.News news = new Due.News();
        for (OpenJob job : changed) {
            Origin origin = job.origin();
            if (job.lease().isEmpty()) {
                news.add(origin.environment(), Due.Kind.START, job.target(), job.attentionAt());
            } else if (QueueName.ofTarget(job.target()).isPresent()) {
                news.add(
                        origin.environment(),
                        Due.Kind.RESCUE,
                        origin.scheduleId().toString(),
                        job.attentionAt());
            }
        }
        scope.sql().report(news);
        QueueNotice.announce(scope, news);
    }
}

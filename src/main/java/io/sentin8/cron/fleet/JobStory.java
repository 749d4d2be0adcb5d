package io.sentin8.cron.fleet;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.job.Attempt;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.SkipReason;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.target.Route;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.SlotSpan;
import io.sentin8.cron.timing.Timing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts a slot's entry in the history into words, and follows it to any backfill or replay. */
record JobStory(Tx tx, Schedule schedule, Instant slot, TimeWording times) {
    Explanation of(Job entry) {
        if (entry.status() != JobStatus.SKIPPED) {
            return followed(entry);
        }
        Explanation skip = skip(entry);
        return backfill()
                .map(late -> late.after(skip.sentence() + " It was backfilled."))
                .orElse(skip);
    }

    Explanation withoutItsRecord() {
        return backfill()
                .map(late -> late.after("It was skipped, and backfilled."))
                .orElse(Explanation.withoutJob(
                        Explanation.Outcome.HISTORY_EXPIRED,
                        "It was a slot, but its record is past the retention period."));
    }

    private Optional<Explanation> backfill() {
        return History.backfillOf(tx, schedule.id(), slot).map(this::followed);
    }

    private Explanation followed(Job first) {
        Job last = first.status() == JobStatus.FAILED ? History.latestDescendant(tx, first) : first;
        return last.equals(first) ? job(first) : job(last).after("Its job failed, and was republished.");
    }

    private Explanation job(Job job) {
        List<Attempt> attempts = job.attempts();
        String attempt = attempts.isEmpty()
                ? ""
                : "attempt " + attempts.size() + ", which began at "
                        + times.of(attempts.get(attempts.size() - 1).startedAt());
        return switch (job.status()) {
            case COMPLETED -> Explanation.of(job, Explanation.Outcome.RAN, "It ran, and succeeded in " + attempt + ".");
            case FAILED ->
                Explanation.of(
                        job, Explanation.Outcome.FAILED, "It failed for good in " + attempt + "." + lastFailure(job));
            case CANCELLED ->
                Explanation.of(
                        job,
                        Explanation.Outcome.CANCELLED,
                        "schedule_deleted".equals(job.reason())
                                ? "Its job was cancelled when the schedule was deleted."
                                : "Its job was cancelled on request.");
            case RUNNING -> Explanation.of(job, Explanation.Outcome.OPEN, "It is running, in " + attempt + ".");
            default -> waiting(job);
        };
    }

    private static String lastFailure(Job job) {
        return job.lastFailure()
                .map(failed -> " Last failure: " + failed.cause() + ".")
                .orElse("");
    }

    private Explanation waiting(Job job) {
        if (schedule.pause() != null) {
            return Explanation.of(
                    job, Explanation.Outcome.HELD, "Its job is held until the schedule is resumed. " + whoHasPaused());
        }
        Route route = schedule.rules().url().flatMap(url -> Route.find(tx, url)).orElse(null);
        if (route != null && route.hold() != null && route.hold().downSince() != null) {
            return Explanation.of(
                    job,
                    Explanation.Outcome.HELD,
                    "Its job is held: the target " + route.target() + " has been down since "
                            + times.of(route.hold().downSince()) + ".");
        }
        if (job.status() == JobStatus.QUEUED) {
            Job earlier = History.aheadOf(tx, job).orElse(null);
            return Explanation.of(job, Explanation.Outcome.OPEN, "Its job waits behind " + named(earlier) + ".")
                    .blockedBy(earlier);
        }
        Instant next = requireNonNull(job.nextAttemptAt());
        String waitsFor = next.isAfter(tx.now())
                ? "until " + times.of(next)
                : schedule.rules().url().isEmpty() ? "for a worker" : "for room at its target, or for a bearer";
        return Explanation.of(job, Explanation.Outcome.OPEN, "Its job waits " + waitsFor + "." + lastFailure(job));
    }

    private Explanation skip(Job entry) {
        SlotSpan span = requireNonNull(entry.skipped());
        SkipReason reason = Words.stored(SkipReason.class, requireNonNull(entry.reason()));
        Instant fire = schedule.rules().fireTime(schedule.id(), slot);
        Job earlier = reason == SkipReason.OVERLAP
                ? History.inTheWayOf(tx, entry, fire).orElse(null)
                : null;
        String why = switch (reason) {
            case OVERLAP -> named(earlier) + " was still open.";
            case MISSED -> "no node took it up before the next slot was due.";
            case TOO_LATE -> "it would have started later than the schedule allows.";
            case PAUSED -> "the schedule was paused. " + whoPaused(fire.plusNanos(1_000));
        };
        String others = span.count() == 1
                ? ""
                : " So were all " + span.count() + " slots from " + times.ofSlot(span.from()) + " to "
                        + times.ofSlot(span.to()) + ".";
        return Explanation.of(
                        entry, Explanation.Outcome.valueOf(reason.name()), "It was skipped: " + why.strip() + others)
                .blockedBy(earlier);
    }

    /** Retention may have removed it. */
    private String named(@Nullable Job earlier) {
        return earlier == null
                ? "an earlier job"
                : "the job for " + times.ofSlot(earlier.origin().scheduledFor());
    }

    String whoHasPaused() {
        return whoPaused(Timing.END_OF_TIME);
    }

    private String whoPaused(Instant before) {
        return Version.pausing(tx, schedule.id(), before)
                .map(version -> version.actor() + " paused it at " + times.of(version.since())
                        + (version.pauseReason() == null ? "." : ", saying: \"" + version.pauseReason() + "\"."))
                .orElse("");
    }
}

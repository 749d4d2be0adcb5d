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

/** Puts a slot's entry in the history into words, and follows it to any backfill or replay. */
record JobStory(Tx tx, Schedule schedule, Instant slot) {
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
        Attempt last = attempts.isEmpty() ? null : attempts.get(attempts.size() - 1);
        String attempt = last == null ? "" : "attempt " + attempts.size() + ", which began at " + last.startedAt();
        String cause = last == null || last.reason() == null
                ? ""
                : last.reason() + (last.httpStatus() == null ? "" : " " + last.httpStatus());
        return switch (job.status()) {
            case COMPLETED ->
                new Explanation(Explanation.Outcome.RAN, "It ran, and succeeded in " + attempt + ".", true, job);
            case FAILED ->
                new Explanation(
                        Explanation.Outcome.FAILED,
                        "It failed for good with " + cause + " in " + attempt + ".",
                        true,
                        job);
            case CANCELLED ->
                new Explanation(
                        Explanation.Outcome.CANCELLED,
                        "schedule_deleted".equals(job.reason())
                                ? "Its job was cancelled when the schedule was deleted."
                                : "Its job was cancelled on request.",
                        true,
                        job);
            case RUNNING -> new Explanation(Explanation.Outcome.OPEN, "It is running, in " + attempt + ".", true, job);
            default -> waiting(job, cause);
        };
    }

    private Explanation waiting(Job job, String cause) {
        if (schedule.pause() != null) {
            return new Explanation(
                    Explanation.Outcome.HELD,
                    "Its job is held until the schedule is resumed. " + whoHasPaused(),
                    true,
                    job);
        }
        Route route = schedule.rules().url().flatMap(url -> Route.find(tx, url)).orElse(null);
        if (route != null && route.hold() != null && route.hold().downSince() != null) {
            return new Explanation(
                    Explanation.Outcome.HELD,
                    "Its job is held: the target " + route.target() + " has been down since "
                            + route.hold().downSince() + ".",
                    true,
                    job);
        }
        String waitsFor = job.status() == JobStatus.QUEUED
                ? "behind an earlier job"
                : requireNonNull(job.nextAttemptAt()).isAfter(tx.now())
                        ? "until " + job.nextAttemptAt() + (cause.isEmpty() ? "" : ", to retry after " + cause)
                        : schedule.rules().url().isEmpty() ? "for a worker" : "for room at its target, or for a bearer";
        return new Explanation(Explanation.Outcome.OPEN, "Its job waits " + waitsFor + ".", true, job);
    }

    private Explanation skip(Job entry) {
        SlotSpan span = requireNonNull(entry.skipped());
        SkipReason reason = Words.stored(SkipReason.class, requireNonNull(entry.reason()));
        String why = switch (reason) {
            case OVERLAP -> "an earlier job was still open.";
            case MISSED -> "no node took it up before the next slot was due.";
            case TOO_LATE -> "it could not start within max_lateness_ms.";
            case PAUSED ->
                "the schedule was paused. "
                        + whoPaused(
                                schedule.rules().fireTime(schedule.id(), slot).plusNanos(1_000));
        };
        String others = span.count() == 1
                ? ""
                : " So were all " + span.count() + " slots from " + span.from() + " to " + span.to() + ".";
        return new Explanation(
                Explanation.Outcome.valueOf(reason.name()), "It was skipped: " + why.strip() + others, true, entry);
    }

    String whoHasPaused() {
        return whoPaused(Timing.END_OF_TIME);
    }

    private String whoPaused(Instant before) {
        return Version.pausing(tx, schedule.id(), before)
                .map(version -> version.actor() + " paused it at " + version.since()
                        + (version.pauseReason() == null ? "." : ", saying: \"" + version.pauseReason() + "\"."))
                .orElse("");
    }
}

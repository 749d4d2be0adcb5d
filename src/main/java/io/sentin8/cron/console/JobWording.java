package io.sentin8.cron.console;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.job.Attempt;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.job.SkipReason;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Words;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in words how a job stands, and why. */
@Named("sayJob")
@ApplicationScoped
public class JobWording {
    private static final Map<String, String> REASONS = Stream.concat(
                    Stream.of(Failure.values()).map(failure -> Map.entry(Words.of(failure), failure.description())),
                    Stream.of(
                            Map.entry(Words.of(SkipReason.OVERLAP), "An earlier job was still open"),
                            Map.entry(Words.of(SkipReason.MISSED), "Missed while no node was firing"),
                            Map.entry(Words.of(SkipReason.TOO_LATE), "Past its allowed lateness"),
                            Map.entry(Words.of(SkipReason.PAUSED), "The schedule was paused"),
                            Map.entry("requested", "Cancelled by hand"),
                            Map.entry("schedule_deleted", "The schedule was deleted")))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    static String ofReason(String reason) {
        return REASONS.getOrDefault(reason, reason);
    }

    public String reason(@Nullable String reason) {
        return reason == null ? "" : ofReason(reason);
    }

    /** With what its last failed attempt tells. */
    public String why(Job job) {
        return job.lastFailure()
                .filter(failed -> Objects.equals(failed.reason(), job.reason()))
                .map(Attempt::cause)
                .orElse(reason(job.reason()));
    }

    /** What keeps an open job from going on. */
    public String waitsFor(Job job) {
        if (job.held()) {
            return "Held until its schedule is resumed";
        }
        if (job.status() == JobStatus.RUNNING && job.cancelRequested()) {
            return "A cancel waits for the attempt to end";
        }
        return job.status() == JobStatus.QUEUED ? "Waits behind an earlier job" : "";
    }

    public String trigger(Job job) {
        return switch (job.origin().trigger()) {
            case SCHEDULE -> "Schedule";
            case MANUAL -> job.origin().backfill() ? "Backfill" : "Manual";
            case REPLAY -> "Replay";
        };
    }

    public @Nullable Instant lastFailedAt(Job job) {
        return job.lastFailure().map(Attempt::startedAt).orElse(null);
    }

    /** The start of what the owner or the network said. */
    public String evidence(Job job) {
        return job.lastFailure().stream()
                .flatMap(failed -> Stream.of(failed.responseBody(), failed.detail()))
                .filter(text -> text != null && !text.isBlank())
                .findFirst()
                .map(text -> Formats.shortened(text, 160))
                .orElse("");
    }
}

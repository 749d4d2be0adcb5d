package io.sentin8.cron.fleet;

import io.sentin8.cron.job.Job;
import org.jspecify.annotations.Nullable;

/** What became of an instant. It has a slot if the schedule was due then. */
public record Explanation(
        Outcome outcome,
        String sentence,
        boolean hasSlot,
        @Nullable Job job,
        @Nullable Job blockingJob) {
    /** The answer in one word. */
    public enum Outcome {
        RAN,
        OPEN,
        HELD,
        FAILED,
        CANCELLED,
        OVERLAP,
        MISSED,
        TOO_LATE,
        PAUSED,
        NO_SLOT,
        NOT_CREATED,
        DELETED,
        OUT_OF_BOUNDS,
        HISTORY_EXPIRED
    }

    static Explanation withoutSlot(Outcome outcome, String sentence) {
        return new Explanation(outcome, sentence, false, null, null);
    }

    static Explanation withoutJob(Outcome outcome, String sentence) {
        return new Explanation(outcome, sentence, true, null, null);
    }

    static Explanation of(Job job, Outcome outcome, String sentence) {
        return new Explanation(outcome, sentence, true, job, null);
    }

    Explanation blockedBy(@Nullable Job earlier) {
        return new Explanation(outcome, sentence, hasSlot, job, earlier);
    }

    Explanation after(String opening) {
        return new Explanation(outcome, opening + " " + sentence, hasSlot, job, blockingJob);
    }
}

package io.sentin8.cron.job;

/** Why slots did not run. */
public enum SkipReason {
    OVERLAP,
    MISSED,
    TOO_LATE,
    PAUSED
}

package io.sentin8.cron.job;

/** What made a job. */
public enum Trigger {
    SCHEDULE,
    MANUAL,
    REPLAY
}

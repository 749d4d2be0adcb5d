package io.sentin8.cron.job;

/** Where a job stands. The moves between these are the methods of {@link OpenJob}. */
public enum JobStatus {
    QUEUED,
    PENDING,
    RUNNING,
    COMPLETED,
    FAILED,
    CANCELLED,
    SKIPPED;

    public boolean hasEnded() {
        return compareTo(RUNNING) > 0;
    }
}

package io.sentin8.cron.event;

import java.util.Locale;

/** The kinds of event. */
public enum EventType {
    SCHEDULE_CREATED,
    SCHEDULE_UPDATED,
    SCHEDULE_DELETED,
    SCHEDULE_PAUSED,
    SCHEDULE_RESUMED,
    SCHEDULE_OVERDUE,
    SCHEDULE_RECOVERED,
    SCHEDULE_COMPLETED,
    SCHEDULE_FAILED,
    JOB_RETRIED,
    JOB_SKIPPED,
    JOB_CANCELLED,
    DLQ_REPUBLISHED,
    DLQ_DISCARDED;

    private final String label = name().toLowerCase(Locale.ROOT).replace('_', ':');

    /** Such as {@code schedule:created}. */
    public String label() {
        return label;
    }
}

package io.sentin8.cron.definition;

/** A caller sets the first two. A schedule is finished once it has no slot and no job left. */
public enum ScheduleStatus {
    ACTIVE,
    PAUSED,
    FINISHED,
    DELETED
}

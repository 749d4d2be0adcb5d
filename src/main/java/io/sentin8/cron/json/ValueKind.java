package io.sentin8.cron.json;

/** What a field holds, which decides how a form or a command asks for it. */
public enum ValueKind {
    TEXT,
    LINES,
    NUMBER,
    CHOICE,
    FLAG,
    TIME,
    /** The inclusive end of a range, so a date alone stands for the end of that day. */
    END_TIME,
    /** One {@code key=value}. As a filter it may repeat. */
    LABEL,
    LABELS,
    JSON,
    ZONE,
    URL,
    SCHEDULE,
    TARGET,
    QUEUE,
    /** A target, or {@code queue:} and a queue. */
    TARGET_OR_QUEUE
}

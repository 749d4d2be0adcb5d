package io.sentin8.cron.tenant;

/** The answer to a request that is safe to repeat: the thing, and whether this request made it. */
public record Saved<T>(T value, boolean created) {}

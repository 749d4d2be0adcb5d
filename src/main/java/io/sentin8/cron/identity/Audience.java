package io.sentin8.cron.identity;

import org.jspecify.annotations.Nullable;

/** Whom a bearer is for. */
public record Audience(String name, @Nullable String scope) {}

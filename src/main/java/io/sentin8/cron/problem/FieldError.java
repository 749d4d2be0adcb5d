package io.sentin8.cron.problem;

/** One bad field of a request, by its path: {@code schedules[2].target_config.base_url}. */
public record FieldError(String field, String detail) {}

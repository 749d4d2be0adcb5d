package io.sentin8.cron.problem;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * One bad field of a request, by its path: {@code schedules[2].target_config.base_url}.
 *
 * @param apiAdvice goes on from the cause, with the call that would help. The console leaves it out
 */
public record FieldError(
        String field, @JsonIgnore String cause, @JsonIgnore String apiAdvice) {
    public FieldError(String field, String cause) {
        this(field, cause, "");
    }

    @JsonProperty
    public String detail() {
        return cause + apiAdvice;
    }
}

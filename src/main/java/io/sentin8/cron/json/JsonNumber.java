package io.sentin8.cron.json;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;

/** A number as its author wrote it. No binary type would keep every digit of every number. */
public record JsonNumber(@JsonValue @JsonRawValue String text) {
    @Override
    public String toString() {
        return text;
    }
}

package io.sentin8.cron.json;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;

/** JSON text that is written out as it stands. */
public record RawJson(@JsonValue @JsonRawValue String text) {}

package io.sentin8.cron.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object for output, with its members in the order given. */
public final class JsonObject {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    public JsonObject put(String name, @Nullable Object value) {
        members.put(name, value);
        return this;
    }

    public JsonObject putMillis(String name, @Nullable Duration value) {
        return put(name, value == null ? null : value.toMillis());
    }

    public JsonObject putAll(JsonObject other) {
        members.putAll(other.members);
        return this;
    }

    public @Nullable Object get(String name) {
        return members.get(name);
    }

    public JsonObject remove(String name) {
        members.remove(name);
        return this;
    }

    @JsonValue
    Map<String, @Nullable Object> members() {
        return members;
    }
}

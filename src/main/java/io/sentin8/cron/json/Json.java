package io.sentin8.cron.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** Writes the service's own values, and reads back what it stored. Callers' JSON goes through {@link JsonInput}. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .build();

    private Json() {}

    public static String text(@Nullable Object value) {
        return MAPPER.writeValueAsString(value);
    }

    static String indented(@Nullable Object value) {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
    }

    public static byte[] bytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    public static <T> T read(String stored, Class<T> type) {
        return MAPPER.readValue(stored, type);
    }

    public static <T> T read(JsonNode stored, Class<T> type) {
        return MAPPER.treeToValue(stored, type);
    }
}

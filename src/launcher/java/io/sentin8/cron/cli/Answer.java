package io.sentin8.cron.cli;

import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.Payload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON value from the API, with its numbers as they were written. A part that is absent is an empty answer. */
public record Answer(@Nullable Object value) {
    public static Answer parse(String json) {
        return new Answer(JsonInput.tree(new Payload(json)));
    }

    public Answer get(String name) {
        return new Answer(value instanceof Map<?, ?> members ? members.get(name) : null);
    }

    public boolean has(String name) {
        return get(name).value != null;
    }

    public List<Answer> items() {
        return value instanceof List<?> items ? items.stream().map(Answer::new).toList() : List.of();
    }

    List<String> texts() {
        return items().stream().map(Answer::text).toList();
    }

    List<String> names() {
        return value instanceof Map<?, ?> members
                ? members.keySet().stream().map(String::valueOf).toList()
                : List.of();
    }

    public String text(String name) {
        return get(name).text();
    }

    String text() {
        return value == null ? "" : value instanceof String text ? text : JsonText.of(value);
    }
}

package io.sentin8.cron.form;

import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.InvalidValue;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Translates between a field's value and the text in its input. */
record Texts(Times times) {
    String of(Input input, @Nullable Object value) {
        if (value instanceof Instant instant) {
            return times.typed(instant);
        }
        if (value instanceof Payload payload) {
            return payload.equals(Payload.NONE) ? "" : payload.readable();
        }
        if (value instanceof Map<?, ?> labels) {
            return labels.entrySet().stream()
                    .map(label -> label.getKey() + "=" + label.getValue())
                    .collect(Collectors.joining("\n"));
        }
        if (value instanceof Enum<?> constant) {
            return Words.of(constant);
        }
        return Objects.toString(value, input.kind() == ValueKind.FLAG ? "false" : "");
    }

    /** Null for a blank one. What else may be wrong with it is for the service to say. */
    @Nullable
    Object value(Input input, String text) {
        if (text.isBlank()) {
            return null;
        }
        return switch (input.kind()) {
            case TIME, END_TIME ->
                times.parse(text, input.kind() == ValueKind.END_TIME).toString();
            case JSON -> JsonInput.payload(text);
            case LABELS -> labels(text);
            default -> text.strip();
        };
    }

    private static Map<String, String> labels(String text) {
        Map<String, String> labels = new HashMap<>();
        text.lines().filter(line -> !line.isBlank()).forEach(line -> {
            String[] pair = line.split("=", 2);
            if (pair.length < 2 || labels.put(pair[0].strip(), pair[1].strip()) != null) {
                throw new InvalidValue(InvalidValue.quote(line) + " must be key=value, with a key of its own");
            }
        });
        return labels;
    }
}

package io.sentin8.cron.console;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.timing.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates between a schedule and the form's text. */
final class ScheduleForm {
    private static final List<String> PLAIN = List.of(
            "name",
            "description",
            "max_retries",
            "retry_base_ms",
            "retry_cap_ms",
            "timeout_ms",
            "overlap",
            "jitter_ms",
            "max_lateness_ms",
            "success_deadline_ms",
            "status");

    private ScheduleForm() {}

    static Entry show(Map<String, @Nullable Object> schedule, Entry entry) {
        entry.fill(schedule);
        Map<?, ?> config = (Map<?, ?>) requireNonNull(schedule.get("target_config"));
        entry.fill(config);
        entry.fill(Map.of(
                "delivery", config.containsKey("queue") ? "queue" : "callback",
                "status", "paused".equals(schedule.get("status")) ? "paused" : "active",
                "payload", schedule.get("payload") instanceof Payload payload ? payload.readable() : "",
                "labels",
                        ((Map<?, ?>) requireNonNull(schedule.get("labels")))
                                .entrySet().stream()
                                        .map(label -> label.getKey() + "=" + label.getValue())
                                        .collect(Collectors.joining("\n"))));
        return entry;
    }

    /** Only the fields of the chosen type count; the others keep their text in case the choice changes back. */
    static Map<String, Object> timing(Entry entry) {
        Map<String, Object> timing = entry.filled(List.of("schedule_type", "starts_at", "ends_at"));
        Stream.of(Timing.Type.values())
                .filter(type -> Words.of(type).equals(entry.text("schedule_type")))
                .forEach(type -> timing.putAll(entry.filled(TimingFields.ownTo(type))));
        return timing;
    }

    /** The stored schedule is empty for a new one. */
    static Fields read(Entry entry, Map<String, @Nullable Object> stored) {
        Map<String, @Nullable Object> body = new HashMap<>(timing(entry));
        body.putAll(entry.filled(PLAIN));
        if (entry.text("status").equals("paused")) {
            body.putAll(entry.filled(List.of("pause_reason", "resume_at")));
        }
        body.put(
                "target_config",
                entry.filled(
                        entry.text("delivery").equals("queue")
                                ? List.of("queue", "job_type")
                                : List.of("base_url", "internal_path")));
        List<FieldError> errors = new ArrayList<>();
        body.put("labels", labels(entry.text("labels"), errors));
        try {
            body.put("payload", JsonInput.payload(entry.text("payload")));
        } catch (Problem malformed) {
            errors.addAll(malformed.errors());
        }
        if (!stored.isEmpty()) {
            // A form cannot hold every blank and line break, so text that was left alone keeps its stored value.
            Entry shown = show(stored, new Entry());
            for (String name : List.of("description", "labels", "pause_reason")) {
                if (body.containsKey(name) && visible(shown.text(name)).equals(visible(entry.text(name)))) {
                    body.put(name, stored.get(name));
                    errors.removeIf(error -> error.field().equals(name));
                }
            }
        }
        Fields fields = Fields.ofForm(body);
        errors.forEach(error -> fields.reject(error.field(), error.detail()));
        return fields;
    }

    private static String visible(String text) {
        return text.replace('\r', '\n').replaceAll("[\\p{Cc}&&[^\n\t]]", "").strip();
    }

    private static Map<String, String> labels(String text, List<FieldError> errors) {
        Map<String, String> labels = new HashMap<>();
        text.lines().filter(line -> !line.isBlank()).forEach(line -> {
            String[] pair = line.split("=", 2);
            if (pair.length < 2 || labels.put(pair[0].strip(), pair[1].strip()) != null) {
                errors.add(new FieldError(
                        "labels", InvalidValue.quote(line) + " must be key=value, with a key of its own"));
            }
        });
        return labels;
    }
}

package io.sentin8.cron.definition;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.problem.InvalidValue;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that an owner says about a schedule, with the defaults filled in. Registering an equal one changes nothing. */
public record Definition(
        String name, @Nullable String description, Map<String, String> labels, Rules rules, Payload payload) {
    private static final int MAX_LABELS = 16;

    public static @Nullable Definition from(Fields fields) {
        String name = fields.required("name", Formats::name);
        String description = fields.text("description", Formats.textUpTo(4_096));
        Fields labelFields = fields.object("labels");
        Map<String, String> labels = labelFields == null ? Map.of() : labels(labelFields);
        if (labels.size() > MAX_LABELS) {
            fields.reject("labels", "must have at most " + MAX_LABELS + " pairs");
        }
        Rules rules = Rules.from(fields);
        Payload payload = fields.payload();
        return name == null || rules == null ? null : new Definition(name, description, labels, rules, payload);
    }

    private static Map<String, String> labels(Fields fields) {
        Map<String, String> labels = new TreeMap<>();
        for (String key : fields.names()) {
            String value = fields.text(key, Formats.textUpTo(256));
            if (fields.parsed(key, key, Definition::labelKey) != null && value != null) {
                labels.put(key, value);
            }
        }
        return labels;
    }

    private static String labelKey(String key) {
        if (!key.matches("[^=]{1,128}")) {
            throw new InvalidValue("is not a label's key: use 1 to 128 characters, and no '='");
        }
        return key;
    }

    public static Definition from(Row row) {
        Map<String, String> labels = new TreeMap<>();
        Json.read(row.text("labels"), JsonNode.class).forEachEntry((key, value) -> labels.put(key, value.asString()));
        return new Definition(
                row.text("name"),
                row.textOrNull("description"),
                labels,
                Rules.from(row),
                new Payload(row.text("payload")));
    }

    public JsonObject view() {
        return new JsonObject()
                .put("name", name)
                .put("description", description)
                .put("labels", labels)
                .putAll(rules.view())
                .put("payload", payload);
    }
}

package io.sentin8.cron.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The schedules that a user wants under one prefix. The service checks their fields; this knows their lines. */
final class ApplyFile {
    private static final Pattern TEXT_FIELDS = Pattern.compile(
            "\\.(name|description|cron_expression|timezone|pause_reason|(labels|target_config)\\..*)", Pattern.DOTALL);

    private final Input input;
    private final YamlValue root;

    ApplyFile(Input input) {
        this.input = input;
        if (input.name().toLowerCase(Locale.ROOT).endsWith(".json")) {
            requireJson(input);
        }
        List<YamlValue> documents = YamlFile.documents(input);
        if (documents.isEmpty()) {
            throw input.refusal(1, "is empty; it needs prefix and schedules");
        }
        if (documents.size() > 1) {
            throw documents
                    .get(1)
                    .refusal("a second document starts here; an apply is one prefix, so give each its own file");
        }
        root = documents.get(0);
        root.members().forEach((key, value) -> {
            if (!key.matches("prefix|schedules|prune|x-.*")) {
                throw value.refusal(
                        InvalidValue.quote(key)
                                + " is unknown; the keys are prefix, schedules and prune, and any that starts with x- may hold anchors");
            }
        });
    }

    /** YAML would take NaN, or a number with a comment after it, for text. */
    private static void requireJson(Input input) {
        try {
            JsonInput.object(input.text().getBytes(UTF_8));
        } catch (Problem malformed) {
            throw new Stop(
                    Exit.REFUSED,
                    input.name() + ": " + String.valueOf(malformed.getMessage()).replaceFirst("^body: ", ""));
        }
    }

    String prefix() {
        return required("prefix").text();
    }

    List<@Nullable Object> schedules() {
        List<@Nullable Object> schedules = new ArrayList<>();
        required("schedules")
                .items()
                .forEach(schedule -> schedules.add(schedule.json("", TEXT_FIELDS.asMatchPredicate())));
        return schedules;
    }

    boolean prune() {
        return root.at("prune").map(YamlValue::flag).orElse(false);
    }

    private YamlValue required(String key) {
        return root.at(key).orElseThrow(() -> root.refusal(key + " is required"));
    }

    /** The service's refusal, with the file's line before each field that the file could hold. */
    Stop located(Stop refusal) {
        return new Stop(
                refusal.exit(),
                refusal.getMessage(),
                refusal.errors().stream()
                        .map(error -> error.field().matches("(?s)(prefix|schedules).*")
                                ? new FieldError(
                                        input.place(nearest(root, "." + error.field())
                                                        .line()) + ": " + error.field(),
                                        error.detail())
                                : error)
                        .toList());
    }

    /** A missing field is shown at the mapping that lacks it. A label's key may have dots, so the longest key wins. */
    private static YamlValue nearest(YamlValue value, String path) {
        Map<String, YamlValue> steps = new HashMap<>();
        if (value.isMapping()) {
            value.members().forEach((key, member) -> steps.put("." + key, member));
        } else if (!value.isScalar()) {
            value.items().forEach(item -> steps.put("[" + steps.size() + "]", item));
        }
        for (int end = path.length(); end > 0; end--) {
            YamlValue next = steps.get(path.substring(0, end));
            if (next != null && (end == path.length() || ".[".indexOf(path.charAt(end)) >= 0)) {
                return nearest(next, path.substring(end));
            }
        }
        return value;
    }
}

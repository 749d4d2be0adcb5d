package io.sentin8.cron.console;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A service's answer as maps and lists, with the API's field names, which pages read by expression. */
final class Shown {
    private Shown() {}

    /** A payload stays text, so it keeps every digit. */
    static Map<String, @Nullable Object> of(Object answer) {
        return JsonInput.answer(answer);
    }

    static List<Map<String, @Nullable Object>> items(Page page) {
        return page.items().stream().map(Shown::of).toList();
    }

    static Map<String, Object> page(Page page) {
        return page(page, items(page));
    }

    static Map<String, Object> page(Page page, List<?> items) {
        return new HashMap<>(Map.of("items", items, "next", requireNonNullElse(page.nextCursor(), "")));
    }

    static Fields query(Map<String, ?> parameters) {
        return Fields.ofForm(parameters.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, parameter -> parameter.getValue().toString())));
    }

    /** For a question within a page. If it is refused, the page stays, with the cause as {@code refusal}. */
    static Map<String, @Nullable Object> orRefusal(Supplier<Map<String, @Nullable Object>> answer) {
        try {
            return answer.get();
        } catch (Problem refused) {
            return of(Map.of("refusal", refused.getMessage()));
        }
    }

    static UUID id(Map<String, @Nullable Object> item, String field) {
        return UUID.fromString(String.valueOf(item.get(field)));
    }
}

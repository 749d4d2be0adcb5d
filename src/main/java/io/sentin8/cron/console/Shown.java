package io.sentin8.cron.console;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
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
        Map<String, List<String>> query = new HashMap<>();
        parameters.forEach((name, value) -> query.put(name, List.of(value.toString())));
        return Fields.ofQuery(query);
    }

    static UUID id(Map<String, @Nullable Object> item, String field) {
        return UUID.fromString(String.valueOf(item.get(field)));
    }
}

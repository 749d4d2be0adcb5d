package io.sentin8.cron.json;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON Merge Patch (RFC 7386) over the values that {@link JsonInput} reads. */
final class MergePatch {
    private MergePatch() {}

    static Map<String, @Nullable Object> members(@Nullable Object target, Map<?, ?> patch) {
        Map<String, @Nullable Object> merged = new LinkedHashMap<>();
        if (target instanceof Map<?, ?> old) {
            old.forEach((name, value) -> merged.put((String) name, value));
        }
        patch.forEach((name, value) -> {
            if (value == null) {
                merged.remove(name);
            } else {
                merged.put((String) name, apply(merged.get(name), value));
            }
        });
        return merged;
    }

    private static Object apply(@Nullable Object target, Object patch) {
        if (patch instanceof Map<?, ?> changes) {
            return members(target, changes);
        }
        if (patch instanceof Payload payload && JsonInput.tree(payload) instanceof Map<?, ?> changes) {
            Object old = target instanceof Payload stored ? JsonInput.tree(stored) : null;
            return Fields.parse("payload", Json.text(members(old, changes)), Payload::checked);
        }
        return patch;
    }
}

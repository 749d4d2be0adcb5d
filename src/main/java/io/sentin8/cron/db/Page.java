package io.sentin8.cron.db;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.RawJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list, with the cursor of the next part if there is one. */
public final class Page<T> {
    private final List<T> items;

    /** The same items. They were written to see how many fit, and are not written again. */
    private final List<RawJson> json;

    private final @Nullable String nextCursor;

    Page(List<T> items, List<RawJson> json, @Nullable String nextCursor) {
        this.items = items;
        this.json = json;
        this.nextCursor = nextCursor;
    }

    public List<T> items() {
        return items;
    }

    public @Nullable String nextCursor() {
        return nextCursor;
    }

    @JsonValue
    JsonObject view() {
        return new JsonObject().put("items", json).put("next_cursor", nextCursor);
    }
}

package io.sentin8.cron.db;

import io.sentin8.cron.json.RawJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list, with the cursor of the next part if there is one. */
public record Page(List<RawJson> items, @Nullable String nextCursor) {}

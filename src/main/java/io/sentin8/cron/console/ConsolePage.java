package io.sentin8.cron.console;

import io.sentin8.cron.filter.Filter;
import java.util.List;

/** Gathers what one page shows, before any of it is drawn. */
public interface ConsolePage<V> {
    V load(PageRequest request);

    /** Those that its address may hold. The service that reads them declares them. */
    default List<Filter> filters() {
        return List.of();
    }
}

package io.sentin8.cron.console;

import java.util.Map;

/** Gathers what one page shows, before any of it is drawn. */
public interface ConsolePage {
    Map<String, Object> load(PageRequest pageRequest);
}

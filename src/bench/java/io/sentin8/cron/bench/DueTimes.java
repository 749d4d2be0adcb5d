package io.sentin8.cron.bench;

import java.time.Instant;

/** Parses due times for one thread. Most repeat the one before, and parsing is the dearest part of counting a call. */
final class DueTimes {
    private String lastText = "";
    private Instant last = Instant.EPOCH;

    Instant parse(String text) {
        if (!text.equals(lastText)) {
            lastText = text;
            last = Instant.parse(text);
        }
        return last;
    }
}

package io.sentin8.cron.callback;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.hc.core5.http.nio.SessionInputBuffer;
import org.apache.hc.core5.util.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;

/** Reads lines of any length as their bytes arrive, and keeps the start of each. */
final class LineReader {
    static final int KEPT = 1_024;

    private final ByteArrayBuffer line = new ByteArrayBuffer(64);

    /** Null if the input ends before the line does. It is then used up, and the next call goes on with that line. */
    @Nullable
    String next(SessionInputBuffer input) {
        while (input.hasData()) {
            int octet = input.read();
            if (octet == '\n') {
                String text = new String(line.array(), 0, line.length(), UTF_8);
                line.clear();
                return text;
            }
            if (octet != '\r' && line.length() < KEPT) {
                line.append(octet);
            }
        }
        return null;
    }
}

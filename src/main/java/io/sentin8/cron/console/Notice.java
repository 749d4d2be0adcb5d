package io.sentin8.cron.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of an action, for the page that follows it.
 *
 * @param job the job that it made, if it made just one
 */
public record Notice(boolean good, String text, @Nullable UUID job) {
    Notice(boolean good, String text) {
        this(good, text, null);
    }

    /** Kept by environment, so that another tab does not show it. */
    private static String key(HttpServletRequest request) {
        return Notice.class.getName() + Address.of(request).get(Address.ENV);
    }

    void leave(HttpServletRequest request) {
        request.getSession().setAttribute(key(request), this);
    }

    static Optional<Notice> take(HttpServletRequest request) {
        Optional<Notice> notice =
                Optional.ofNullable((Notice) request.getSession().getAttribute(key(request)));
        request.getSession().removeAttribute(key(request));
        return notice;
    }
}

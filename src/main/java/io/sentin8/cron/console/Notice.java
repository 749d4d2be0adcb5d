package io.sentin8.cron.console;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;

/** What became of an action, for the page that follows it. */
public record Notice(boolean good, String text) {
    /** Kept by environment, so that another tab does not show it. */
    private static String key(HttpServletRequest request) {
        return Notice.class.getName() + request.getParameter(PageRequest.ENV);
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

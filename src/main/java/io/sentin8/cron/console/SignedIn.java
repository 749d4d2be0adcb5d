package io.sentin8.cron.console;

import io.sentin8.cron.tenant.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Instant;
import java.util.Optional;

/** Who a browser's session belongs to, until the token that opened it expires. */
record SignedIn(Caller caller, Instant until) {
    private static final String KEY = SignedIn.class.getName();

    static Optional<SignedIn> of(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        return session != null
                        && session.getAttribute(KEY) instanceof SignedIn found
                        && found.until.isAfter(Instant.now())
                ? Optional.of(found)
                : Optional.empty();
    }

    /** In a new session, so that nobody who knew the old one's id gains by it. */
    void begin(HttpServletRequest request) {
        end(request);
        request.getSession().setAttribute(KEY, this);
    }

    static void end(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.identity.SingleSignOn;
import io.sentin8.cron.identity.TokenVerifier;
import io.sentin8.cron.tenant.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who a browser's session belongs to, until the token that opened it expires.
 *
 * @param grant null if the token was pasted, so that nothing can renew it
 */
record SignedIn(Caller caller, Instant until, SingleSignOn.@Nullable Grant grant) {
    private static final String KEY = SignedIn.class.getName();

    SignedIn(TokenVerifier.Verified holder, SingleSignOn.@Nullable Grant grant) {
        this(holder.caller(), holder.expiry(), grant);
    }

    /** Whether or not the token has expired. */
    static Optional<SignedIn> of(HttpServletRequest request) {
        return Optional.ofNullable(request.getSession(false)).map(session -> (SignedIn) session.getAttribute(KEY));
    }

    boolean isCurrent() {
        return until.isAfter(Instant.now());
    }

    /** In a new session, so that nobody who knew the old one's id gains by it. */
    void begin(HttpServletRequest request) {
        end(request);
        request.getSession().setAttribute(KEY, this);
    }

    /** A session that has ended meanwhile stays ended. */
    void renew(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(session -> session.setAttribute(KEY, this));
    }

    static void end(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
    }
}

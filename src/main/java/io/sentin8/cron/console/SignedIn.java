package io.sentin8.cron.console;

import io.sentin8.cron.identity.SingleSignOn;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The token of a browser's session. It is verified at each request, so a withdrawn key or grant counts at once.
 *
 * @param renewal null if the token was pasted, so that nothing can renew it
 */
record SignedIn(String token, SingleSignOn.@Nullable Tokens renewal) {
    private static final String KEY = SignedIn.class.getName();

    SignedIn(SingleSignOn.Tokens tokens) {
        this(tokens.accessToken(), tokens);
    }

    /** Whether or not the token is still good. */
    static Optional<SignedIn> of(HttpServletRequest request) {
        return Optional.ofNullable(request.getSession(false)).map(session -> (SignedIn) session.getAttribute(KEY));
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

    @Override
    public String toString() {
        return KEY;
    }
}

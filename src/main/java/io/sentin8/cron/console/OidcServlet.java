package io.sentin8.cron.console;

import io.sentin8.cron.identity.IssuerRefusal;
import io.sentin8.cron.identity.SingleSignOn;
import io.sentin8.cron.problem.Problem;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.lang.System.Logger.Level;

/** Sends a browser to the issuer to sign in, and takes it back with the issuer's answer. */
@WebServlet(name = "Oidc", urlPatterns = "/oidc")
public class OidcServlet extends HttpServlet {
    private static final String KEY = OidcServlet.class.getName();

    /** Anyone can begin a sign-in, so its session is short. In seconds. */
    private static final int PATIENCE = 600;

    private record Pending(SingleSignOn.Attempt attempt, String next) {}

    @Inject
    Door door;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        SingleSignOn provider = door.provider().orElse(null);
        try {
            if (provider == null) {
                Links.redirect(request, response, "sign-in");
            } else if (request.getParameter("state") == null) {
                begin(provider, request, response);
            } else {
                finish(provider, request, response);
            }
        } catch (IssuerRefusal | Problem failure) {
            System.getLogger(KEY).log(Level.WARNING, "A sign-in failed: " + failure.getMessage());
            door.turnAway(request, response, failure instanceof Problem ? "away" : "issuer", "");
        }
    }

    private static void begin(SingleSignOn provider, HttpServletRequest request, HttpServletResponse response) {
        Pending pending = new Pending(new SingleSignOn.Attempt(), Links.safe(request.getParameter("next")));
        response.setHeader("Location", provider.signInUrl(pending.attempt()).toString());
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        HttpSession session = request.getSession();
        session.setAttribute(KEY, pending);
        if (session.isNew()) {
            session.setMaxInactiveInterval(PATIENCE);
        }
    }

    /** An answer counts only in the session that asked for it, and only once. */
    private void finish(SingleSignOn provider, HttpServletRequest request, HttpServletResponse response) {
        HttpSession session = request.getSession(false);
        if (session == null
                || !(session.getAttribute(KEY) instanceof Pending pending)
                || !pending.attempt().state().getValue().equals(request.getParameter("state"))) {
            door.turnAway(request, response, "stale", "");
            return;
        }
        session.removeAttribute(KEY);
        String code = request.getParameter("code");
        if (code == null || code.isBlank()) {
            door.turnAway(request, response, "declined", pending.next());
        } else {
            SingleSignOn.Grant grant = provider.finish(pending.attempt(), code);
            door.admit(request, response, new SignedIn(grant.holder(), grant), pending.next());
        }
    }
}

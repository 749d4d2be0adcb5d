package io.sentin8.cron.console;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.util.Base64URL;
import io.sentin8.cron.identity.IssuerRefusal;
import io.sentin8.cron.identity.SingleSignOn;
import io.sentin8.cron.problem.Problem;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a browser to the issuer to sign in, and takes it back with the issuer's answer. */
@WebServlet(name = "Oidc", urlPatterns = "/oidc")
public class OidcServlet extends HttpServlet {
    /** It holds the attempt and, after a colon, the page to go on to. */
    private static final String COOKIE = "sentin8_cron_sign_in";

    private static final Pattern KEPT = Pattern.compile(COOKIE + "=([\\w.-]+):([\\w-]+)");
    private static final int PATIENCE_SECONDS = 600;

    @Inject
    SignInPage signInPage;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        SingleSignOn provider = signInPage.provider().orElse(null);
        try {
            if (provider == null) {
                Links.redirect(request, response, "sign-in");
            } else if (request.getParameter("state") == null) {
                begin(provider, request, response);
            } else {
                finish(provider, request, response);
            }
        } catch (IssuerRefusal | Problem failure) {
            System.getLogger(OidcServlet.class.getName())
                    .log(Level.WARNING, "A sign-in failed: " + failure.getMessage());
            signInPage.turnAway(request, response, failure instanceof Problem ? "away" : "issuer", "");
        }
    }

    private static void begin(SingleSignOn provider, HttpServletRequest request, HttpServletResponse response) {
        SingleSignOn.Attempt attempt = new SingleSignOn.Attempt();
        response.setHeader("Location", provider.signInUrl(attempt).toString());
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        String next = Base64URL.encode(Links.safe(request.getParameter("next"))).toString();
        remember(request, response, attempt.text() + ":" + next, PATIENCE_SECONDS);
    }

    private static void remember(HttpServletRequest request, HttpServletResponse response, String value, int seconds) {
        response.addHeader(
                "Set-Cookie",
                COOKIE + "=" + value + "; Max-Age=" + seconds + "; HttpOnly; SameSite=Lax"
                        + (request.isSecure() ? "; Secure" : ""));
    }

    /** An answer counts only in the browser that asked for it, and only once. */
    private void finish(SingleSignOn provider, HttpServletRequest request, HttpServletResponse response) {
        Matcher kept = KEPT.matcher(requireNonNullElse(request.getHeader("Cookie"), ""));
        SingleSignOn.Attempt attempt = Optional.of(kept)
                .filter(Matcher::find)
                .flatMap(found -> SingleSignOn.Attempt.parse(found.group(1)))
                .filter(asked -> asked.state().getValue().equals(request.getParameter("state")))
                .orElse(null);
        if (attempt == null) {
            signInPage.turnAway(request, response, "stale", "");
            return;
        }
        remember(request, response, "", 0);
        String next = Links.safe(new Base64URL(kept.group(2)).decodeToString());
        String code = request.getParameter("code");
        if (code == null || code.isBlank()) {
            signInPage.turnAway(request, response, "declined", next);
        } else {
            signInPage.admit(request, response, new SignedIn(provider.finish(attempt, code)), next);
        }
    }
}

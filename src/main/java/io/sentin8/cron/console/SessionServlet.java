package io.sentin8.cron.console;

import io.sentin8.cron.settings.TokenTrust;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Role;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;

/** Opens a session for a pasted token, and ends one. */
@WebServlet(
        name = "Session",
        urlPatterns = {"/session", ""})
public class SessionServlet extends HttpServlet {
    @Inject
    TokenTrust trust;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        Links.redirect(request, response, "overview");
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        String token = request.getParameter("token");
        if (token == null) {
            SignedIn.end(request);
            Links.redirect(request, response, "sign-in?why=left");
            return;
        }
        String next = Links.safe(request.getParameter("next"));
        // A token is copied from a terminal or a header, line breaks and all.
        SignedIn user = trust.verify(token.strip()
                        .replaceFirst("(?i)^(authorization:\\s*)?bearer\\s", "")
                        .replaceAll("\\s", ""))
                .map(claims ->
                        new SignedIn(Caller.of(claims.name(), claims.groups(), claims.environments()), claims.expiry()))
                .orElse(null);
        if (user == null || !user.caller().has(Role.READ)) {
            Links.redirect(
                    request,
                    response,
                    Links.to("sign-in", Map.of("next", next, "why", user == null ? "refused" : "role")));
        } else {
            user.begin(request);
            Links.redirect(request, response, next);
        }
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.problem.Problem;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;

/** Opens a session for a pasted token, and ends any session. */
@WebServlet(
        name = "Session",
        urlPatterns = {"/session", ""})
public class SessionServlet extends HttpServlet {

    @Inject
    SignInPage signInPage;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        Links.redirect(request, response, "overview");
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String token = request.getParameter("token");
        if (token == null) {
            signOut(request, response);
            return;
        }
        String next = Links.safe(request.getParameter("next"));
        // A token is copied from a terminal or a header, line breaks and all.
        String bare = token.strip()
                .replaceFirst("(?i)^(authorization:\\s*)?bearer\\s", "")
                .replaceAll("\\s", "");
        try {
            signInPage.admit(request, response, new SignedIn(bare, null), next);
        } catch (Problem keysAway) {
            signInPage.turnAway(request, response, "away", next);
        }
    }

    private void signOut(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Optional<URI> atIssuer = SignedIn.of(request)
                .map(SignedIn::renewal)
                .flatMap(tokens -> signInPage.provider().orElseThrow().signOutUrl(tokens));
        SignedIn.end(request);
        if (atIssuer.isPresent()) {
            // The pages' content security policy would stop a redirect from taking a form's answer to another site.
            response.setContentType("text/html");
            response.setHeader("Refresh", "0; url=" + atIssuer.get());
            response.getWriter().write("<!DOCTYPE html><title>Signing out</title><link rel=icon href=data:,>");
        } else {
            Links.redirect(request, response, "sign-in?why=left");
        }
    }
}

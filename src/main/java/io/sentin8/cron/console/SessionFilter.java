package io.sentin8.cron.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.problem.Problem;
import jakarta.faces.application.ViewExpiredException;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;

/** Stands before every page: refuses other sites' requests, and sends those who are not signed in to do so. */
@WebFilter(servletNames = {"Faces", "Session", "Oidc"})
public class SessionFilter extends HttpFilter {
    private static final Set<String> OPEN = Set.of("", "/", "/sign-in", "/session", "/oidc");

    @Inject
    SignInPage signInPage;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        request.setCharacterEncoding(UTF_8.name());
        response.setHeader("X-Content-Type-Options", "nosniff");
        if (request.getServletPath().startsWith("/jakarta.faces.resource")) {
            chain.doFilter(request, response);
            return;
        }
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("Referrer-Policy", "same-origin");
        if (!request.getMethod().matches("GET|HEAD") && isFromAnotherSite(request)) {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        } else if (request.getServletPath().endsWith(".xhtml")) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
        } else if (OPEN.contains(request.getServletPath()) || admits(request, response)) {
            serve(request, response, chain);
        }
    }

    /** Answers those whom it does not admit. */
    private boolean admits(HttpServletRequest request, HttpServletResponse response) {
        try {
            if (signInPage.isOpenTo(request)) {
                return true;
            }
            turnAway(
                    request,
                    response,
                    HttpServletResponse.SC_UNAUTHORIZED,
                    request.getRequestedSessionId() == null ? "" : "ended");
        } catch (Problem issuerAway) {
            turnAway(request, response, HttpServletResponse.SC_SERVICE_UNAVAILABLE, "unrenewed");
        }
        return false;
    }

    private void turnAway(HttpServletRequest request, HttpServletResponse response, int status, String why) {
        if (isAjax(request)) {
            response.setStatus(status);
        } else {
            signInPage.turnAway(request, response, why, Address.of(request).toString());
        }
    }

    private static void serve(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            chain.doFilter(request, response);
        } catch (ServletException failure) {
            if (!(failure.getCause() instanceof ViewExpiredException)) {
                throw failure;
            }
            if (isAjax(request)) {
                response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
                return;
            }
            new Notice(false, "That page had expired, so nothing was changed. Here it is afresh.").leave(request);
            Links.redirect(request, response, Address.of(request).toString());
        }
    }

    /** Browsers say so themselves. Those too old for that still name the origin. */
    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader("Origin");
        String host =
                requireNonNullElse(request.getHeader("X-Forwarded-Host"), String.valueOf(request.getHeader("Host")));
        return site != null ? !site.equals("same-origin") : origin != null && !origin.endsWith("://" + host);
    }

    private static boolean isAjax(HttpServletRequest request) {
        return request.getHeader("Faces-Request") != null;
    }
}

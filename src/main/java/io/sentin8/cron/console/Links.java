package io.sentin8.cron.console;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;

/** Sends a browser on to a page of the console. */
final class Links {
    private Links() {}

    /** Where to go after signing in: only ever a page of this console. */
    static String safe(@Nullable String next) {
        return next != null && next.matches("[a-z-]+(\\?[!-~]*)?") ? next : "overview";
    }

    static void redirect(HttpServletRequest request, HttpServletResponse response, String link) {
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", request.getContextPath() + "/" + link);
    }
}

package io.sentin8.cron.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Addresses within the console. They name no host, so they hold behind any proxy. */
final class Links {
    private Links() {}

    /** Leaves out the parameters that are empty. */
    static String to(String page, Map<String, String> parameters) {
        String query = parameters.entrySet().stream()
                .filter(parameter -> !parameter.getValue().isEmpty())
                .map(parameter -> URLEncoder.encode(parameter.getKey(), UTF_8) + "="
                        + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        return query.isEmpty() ? page : page + "?" + query;
    }

    /** The page in hand, with its query. */
    static String here(HttpServletRequest request) {
        return request.getServletPath().substring(1)
                + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
    }

    /** Where to go after signing in: only ever a page of this console. */
    static String safe(@Nullable String next) {
        return next != null && next.matches("[a-z-]+(\\?[!-~]*)?") ? next : "overview";
    }

    static void redirect(HttpServletRequest request, HttpServletResponse response, String link) {
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", request.getContextPath() + "/" + link);
    }
}

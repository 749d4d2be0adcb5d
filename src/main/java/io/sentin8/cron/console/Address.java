package io.sentin8.cron.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.json.Words;
import jakarta.servlet.http.HttpServletRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hc.core5.http.message.BasicNameValuePair;
import org.apache.hc.core5.net.WWWFormCodec;
import org.jspecify.annotations.Nullable;

/** A page of the console with its query. As text it names no host, so it holds behind any proxy. */
public record Address(String page, Map<String, String> parameters) {
    static final String ENV = "env";
    static final String CURSOR = "cursor";

    /**
     * A form posts its page's query within this one parameter. The server lets a parameter of the query outrank the
     * form's own, so otherwise a link could decide what a button does.
     */
    private static final String WRAPPED = "query";

    static Address of(String page) {
        return new Address(page, Map.of());
    }

    /** The page that a request asks for, or posts from. */
    static Address of(HttpServletRequest request) {
        Address asked = new Address(request.getServletPath().substring(1), parse(request.getQueryString()));
        return request.getMethod().equals("POST") ? new Address(asked.page, parse(asked.get(WRAPPED))) : asked;
    }

    private static Map<String, String> parse(@Nullable String query) {
        Map<String, String> parameters = new LinkedHashMap<>();
        WWWFormCodec.parse(requireNonNullElse(query, ""), UTF_8).stream()
                .filter(pair -> pair.getValue() != null && !pair.getValue().isBlank())
                .forEach(pair ->
                        parameters.putIfAbsent(pair.getName(), pair.getValue().strip()));
        return parameters;
    }

    Address forPosts() {
        return of(page).with(WRAPPED, query());
    }

    /** Empty if it has none. */
    public String get(String name) {
        return parameters.getOrDefault(name, "");
    }

    /** A blank value removes the parameter. */
    public Address with(String name, @Nullable Object value) {
        String text = value instanceof Enum<?> constant ? Words.of(constant) : Objects.toString(value, "");
        Map<String, String> changed = new LinkedHashMap<>(parameters);
        changed.compute(name, (same, old) -> text.isBlank() ? null : text);
        return new Address(page, changed);
    }

    public Address withAll(Map<String, String> values) {
        Address changed = this;
        for (Map.Entry<String, String> value : values.entrySet()) {
            changed = changed.with(value.getKey(), value.getValue());
        }
        return changed;
    }

    /** The first page of another list, with the same filters. */
    public Address on(String other) {
        return new Address(other, parameters).with(CURSOR, "");
    }

    private String query() {
        return WWWFormCodec.format(
                parameters.entrySet().stream()
                        .map(pair -> new BasicNameValuePair(pair.getKey(), pair.getValue()))
                        .toList(),
                UTF_8);
    }

    @Override
    public String toString() {
        return parameters.isEmpty() ? page : page + "?" + query();
    }
}

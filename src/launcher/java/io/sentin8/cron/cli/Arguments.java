package io.sentin8.cron.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The named values of a query or a body. An option that was not given is left out. */
public final class Arguments {
    private final Map<String, Object> values = new LinkedHashMap<>();

    public Arguments with(String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value);
        }
        return this;
    }

    Map<String, Object> values() {
        return values;
    }

    /** A list stands for a parameter that repeats. */
    String query() {
        return values.entrySet().stream()
                .flatMap(entry -> (entry.getValue() instanceof List<?> list ? list : List.of(entry.getValue()))
                        .stream().map(value -> entry.getKey() + "=" + URLEncoder.encode(value.toString(), UTF_8)))
                .collect(Collectors.joining("&"));
    }
}

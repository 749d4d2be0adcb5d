package io.sentin8.cron.identity;

import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The claims of a token that has been verified. */
record VerifiedToken(Map<String, Object> claims) {
    String name() {
        return Stream.of("upn", "preferred_username", "sub")
                .map(claims::get)
                .filter(String.class::isInstance)
                .map(String::valueOf)
                .findFirst()
                .orElseThrow();
    }

    /** By its exact name, which may have dots, or else by a dotted path. */
    @Nullable
    Object claim(String name) {
        return find(claims, name);
    }

    /** A step of the path may have dots too, as {@code kubernetes.io} does. */
    private static @Nullable Object find(Map<?, ?> members, String path) {
        Object found = members.get(path);
        for (int dot = path.indexOf('.'); found == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
            found = members.get(path.substring(0, dot)) instanceof Map<?, ?> inner
                    ? find(inner, path.substring(dot + 1))
                    : null;
        }
        return found;
    }
}

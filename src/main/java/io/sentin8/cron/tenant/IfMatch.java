package io.sentin8.cron.tenant;

import io.sentin8.cron.problem.Problem;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a change from falling on a version that its caller has not seen. */
public final class IfMatch {
    private IfMatch() {}

    public static String etag(String version) {
        return "\"" + version + "\"";
    }

    /** Shells lose the quotes of a tag and proxies weaken it; neither makes it another version. */
    public static void require(@Nullable String header, String kind, String version) {
        if (header != null
                && Stream.of(header.split(",", -1))
                        .map(tag -> tag.strip().replaceAll("^W/|\"", ""))
                        .noneMatch(tag -> tag.equals("*") || tag.equals(version))) {
            throw Problem.of(412, "The " + kind + " has changed since it was read; its ETag is now " + etag(version));
        }
    }
}

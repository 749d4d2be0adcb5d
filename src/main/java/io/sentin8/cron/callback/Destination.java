package io.sentin8.cron.callback;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A schedule's {@code target_config}: where its jobs are delivered. Two are equal if they call the same URL. */
public record Destination(String baseUrl, String internalPath, CallbackUrl url) {
    private static final String DEFAULT_PATH = "/schedules/run";

    private static final LoadingCache<List<String>, Destination> PARSED = Caffeine.newBuilder()
            .maximumSize(4_096)
            .executor(Runnable::run)
            .build(parts -> new Destination(
                    parts.get(0), parts.get(1), CallbackUrl.base(parts.get(0)).resolve(parts.get(1))));

    public static Destination of(String baseUrl, String internalPath) {
        return PARSED.get(List.of(baseUrl, internalPath));
    }

    public static @Nullable Destination from(Fields config) {
        String base = config.required(
                "base_url", text -> of(text.strip(), DEFAULT_PATH).baseUrl());
        String path = config.text("internal_path", CallbackUrl::checkedPath);
        if (base == null) {
            return null;
        }
        Destination destination = of(base, requireNonNullElse(path, DEFAULT_PATH));
        // Each part may be within the limit while the two together are not.
        config.parsed("internal_path", destination.url().address(), CallbackUrl::base);
        return destination;
    }

    public JsonObject view() {
        return new JsonObject().put("base_url", baseUrl).put("internal_path", internalPath);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Destination that && url.equals(that.url);
    }

    @Override
    public int hashCode() {
        return url.hashCode();
    }
}

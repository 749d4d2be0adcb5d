package io.sentin8.cron.callback;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a callback's bearer comes from. */
public final class BearerSource {
    private final @Nullable String developmentToken;

    public BearerSource(@Nullable String developmentToken) {
        this.developmentToken = developmentToken;
    }

    /** The development token is the same for every audience. */
    Optional<String> bearerFor(Route route) {
        return Optional.ofNullable(developmentToken);
    }
}

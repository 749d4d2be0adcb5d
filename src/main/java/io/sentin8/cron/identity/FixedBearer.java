package io.sentin8.cron.identity;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** With neither an issuer nor a signing key: the development token for every audience, or nothing. */
public record FixedBearer(Bearer bearer) implements BearerSource {
    public static FixedBearer of(@Nullable String token) {
        return new FixedBearer(token == null ? new Bearer.Missing() : new Bearer.Token(token));
    }

    @Override
    public Bearer bearerFor(Audience audience) {
        return bearer;
    }

    @Override
    public Optional<CompletableFuture<Bearer>> replace(Audience audience, Bearer.Token rejected) {
        return Optional.empty();
    }

    @Override
    public boolean isFetching() {
        return false;
    }

    @Override
    public void onArrival(Runnable listener) {}

    @Override
    public Status status() {
        return Status.NOT_CONFIGURED;
    }

    @Override
    public void close() {}
}

package io.sentin8.cron.settings;

import org.jspecify.annotations.Nullable;

/** Who the service is to an issuer. A public client has no secret. */
public record OAuthClient(String id, @Nullable String secret) {
    @Override
    public String toString() {
        return id;
    }
}

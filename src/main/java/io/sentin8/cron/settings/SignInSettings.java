package io.sentin8.cron.settings;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * How the console signs in by OpenID Connect, at the issuer of the API's tokens.
 *
 * @param publicUrl where browsers reach the console
 */
public record SignInSettings(URI issuer, OAuthClient client, URI publicUrl, String scope) {
    private static final String ID = "CRON_OIDC_CLIENT_ID";
    private static final String SECRET = "CRON_OIDC_CLIENT_SECRET";
    private static final String PUBLIC_URL = "CRON_PUBLIC_URL";

    static @Nullable SignInSettings from(SettingSource source) {
        source.needs(SECRET, ID);
        source.needs(ID, PUBLIC_URL);
        return source.text(ID)
                .map(id -> new SignInSettings(
                        source.url(TokenTrust.ISSUER).orElseThrow(),
                        new OAuthClient(id, source.text(SECRET).orElse(null)),
                        source.url(PUBLIC_URL).orElseThrow(),
                        source.text("CRON_OIDC_SCOPE").orElse("openid")))
                .orElse(null);
    }

    public URI page(String name) {
        return URI.create(publicUrl + "/" + name);
    }
}

package io.sentin8.cron.settings;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * How the console signs in by OpenID Connect, at the issuer of the API's tokens.
 *
 * @param publicUrl where browsers reach the console
 * @param audience that the access token is asked for
 */
public record SignInSettings(URI issuer, OAuthClient client, URI publicUrl, String scope, String audience) {
    private static final String ID = "CRON_OIDC_CLIENT_ID";
    private static final String SECRET = "CRON_OIDC_CLIENT_SECRET";
    static final String PUBLIC_URL = "CRON_PUBLIC_URL";

    static @Nullable SignInSettings from(SettingSource source, @Nullable IssuerSettings trusted) {
        source.needs(SECRET, ID);
        source.needs(ID, PUBLIC_URL);
        source.needs(ID, IssuerSettings.ISSUER);
        return source.text(ID)
                .map(id -> new SignInSettings(
                        source.url(IssuerSettings.ISSUER).orElseThrow(),
                        new OAuthClient(id, source.text(SECRET).orElse(null)),
                        source.url(PUBLIC_URL).orElseThrow(),
                        source.text("CRON_OIDC_SCOPE").orElse("openid"),
                        requireNonNull(trusted).audiences().get(0)))
                .orElse(null);
    }

    public URI page(String name) {
        return URI.create(publicUrl + "/" + name);
    }
}

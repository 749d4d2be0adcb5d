package io.sentin8.cron.settings;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where callbacks' bearers come from.
 *
 * @param client null if the service registers one for itself
 * @param audienceParameters the names under which a token request carries the target's audience
 */
public record OAuthSettings(
        URI issuer, @Nullable OAuthClient client, @Nullable String registrationToken, Set<String> audienceParameters) {
    static final String ISSUER = "CRON_OAUTH_ISSUER";
    private static final String ID = "CRON_OAUTH_CLIENT_ID";
    private static final String SECRET = "CRON_OAUTH_CLIENT_SECRET";
    private static final String REGISTRATION = "CRON_OAUTH_REGISTRATION_TOKEN";
    private static final String PARAMETERS = "CRON_OAUTH_AUDIENCE_AS";

    static @Nullable OAuthSettings from(SettingSource source) {
        // Half a configuration must not fall back on the development token.
        Stream.of(ID, SECRET, REGISTRATION).forEach(name -> source.needs(name, ISSUER));
        source.needs(ID, SECRET);
        source.needs(SECRET, ID);
        return source.url(ISSUER)
                .map(issuer -> new OAuthSettings(
                        issuer,
                        source.text(ID)
                                .map(id ->
                                        new OAuthClient(id, source.text(SECRET).orElse(null)))
                                .orElse(null),
                        source.text(REGISTRATION).orElse(null),
                        audienceParameters(source)))
                .orElse(null);
    }

    private static Set<String> audienceParameters(SettingSource source) {
        String names = source.text(PARAMETERS).orElse("audience,resource").toLowerCase(Locale.ROOT);
        if (!names.matches("none|(audience|resource)(\\s*,\\s*(audience|resource))?")) {
            throw SettingSource.refusal(PARAMETERS, names, "audience, resource, both with a comma, or none");
        }
        return Set.copyOf(List.of(names.split("\\s*,\\s*", -1)));
    }

    @Override
    public String toString() {
        return issuer.toString();
    }
}

package io.sentin8.cron.settings;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The issuer whose tokens are accepted, under the names of MicroProfile JWT.
 *
 * @param key the text of its keys; null if they have a location
 * @param algorithms empty for any that has a public key
 * @param oldest the greatest age of a token; null for any
 */
public record IssuerSettings(
        String issuer,
        List<String> audiences,
        @Nullable String key,
        @Nullable String location,
        List<String> algorithms,
        Duration clockSkew,
        @Nullable Duration oldest) {
    public static final String ISSUER = "MP_JWT_VERIFY_ISSUER";
    public static final String AUDIENCES = "MP_JWT_VERIFY_AUDIENCES";
    public static final String KEY = "MP_JWT_VERIFY_PUBLICKEY";
    public static final String LOCATION = "MP_JWT_VERIFY_PUBLICKEY_LOCATION";
    public static final String ALGORITHM = "MP_JWT_VERIFY_PUBLICKEY_ALGORITHM";

    private static final int LONGEST_SECONDS = 366 * 86_400;

    /** Null if the node has a signing key of its own, and none of these is set. */
    static @Nullable IssuerSettings from(SettingSource source) {
        if (Stream.of(ISSUER, AUDIENCES, KEY, LOCATION)
                        .allMatch(name -> source.text(name).isEmpty())
                && source.text(SigningSettings.FILE).isPresent()) {
            return null;
        }
        String issuer = source.required(
                ISSUER, "the issuer of callers' tokens. With no issuer, set " + SigningSettings.FILE + " instead");
        source.required(AUDIENCES, "the audience that callers' tokens must name");
        if (source.text(KEY).isPresent() == source.text(LOCATION).isPresent()) {
            throw new StartupRefusal(
                    "Set exactly one of " + KEY + " and " + LOCATION + ": the key that verifies callers' tokens");
        }
        if (source.text("MP_JWT_DECRYPT_KEY_LOCATION").isPresent()
                || !source.text("MP_JWT_TOKEN_HEADER").orElse("Authorization").equalsIgnoreCase("Authorization")) {
            throw new StartupRefusal(
                    "Tokens must be signed, and sent in the Authorization header; unset MP_JWT_DECRYPT_KEY_LOCATION and MP_JWT_TOKEN_HEADER");
        }
        int oldest = source.integer("MP_JWT_VERIFY_TOKEN_AGE", 0, LONGEST_SECONDS, 0);
        return new IssuerSettings(
                issuer,
                list(source, AUDIENCES),
                source.text(KEY).orElse(null),
                source.text(LOCATION).orElse(null),
                list(source, ALGORITHM),
                Duration.ofSeconds(source.integer("MP_JWT_VERIFY_CLOCK_SKEW", 0, 3_600, 0)),
                oldest == 0 ? null : Duration.ofSeconds(oldest));
    }

    private static List<String> list(SettingSource source, String name) {
        return source.text(name).stream()
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}

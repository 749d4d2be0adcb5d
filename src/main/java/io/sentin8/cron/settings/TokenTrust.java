package io.sentin8.cron.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.json.Json;
import io.sentin8.cron.problem.InvalidValue;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Whose tokens the API accepts. The server does the checking, but it would take any audience if none were set, and
 * it notices a bad key only at the first request.
 */
public record TokenTrust(String issuer, Set<String> audiences) {
    private static final String KEY = "MP_JWT_VERIFY_PUBLICKEY";
    private static final String KEY_LOCATION = "MP_JWT_VERIFY_PUBLICKEY_LOCATION";

    static TokenTrust from(SettingSource source) {
        String issuer = source.required("MP_JWT_VERIFY_ISSUER", "the issuer of callers' tokens (mp.jwt.verify.issuer)");
        String audiences = source.required(
                "MP_JWT_VERIFY_AUDIENCES", "the audience that callers' tokens must name (mp.jwt.verify.audiences)");
        Optional<String> key = source.text(KEY);
        Optional<String> location = source.text(KEY_LOCATION);
        if (key.isPresent() == location.isPresent()) {
            throw new StartupRefusal("Set exactly one of " + KEY + " and " + KEY_LOCATION
                    + ": the key that verifies callers' tokens (mp.jwt.verify.publickey)");
        }
        key.ifPresent(text -> checkKey(KEY, text));
        location.filter(where -> !where.matches("(?i)https?://.+"))
                .ifPresent(file -> checkKey(KEY_LOCATION, read(file)));
        return new TokenTrust(issuer, Set.copyOf(List.of(audiences.split("\\s*,\\s*", -1))));
    }

    private static String read(String location) {
        try {
            return Files.readString(
                    Path.of(location.startsWith("file:") ? URI.create(location).getPath() : location));
        } catch (IOException | RuntimeException unreadable) {
            throw new StartupRefusal(
                    KEY_LOCATION + " names no readable key file: " + InvalidValue.quote(location), unreadable);
        }
    }

    private static void checkKey(String setting, String key) {
        if (!key.contains("\"kty\"") && !isEncodedKey(key)) {
            throw new StartupRefusal(setting + " holds no public key: give one as PEM, JWK or JWKS");
        }
    }

    private static boolean isEncodedKey(String key) {
        byte[] bytes;
        try {
            String base64 =
                    key.replaceAll("-----[A-Z ]+-----", "").replace('-', '+').replace('_', '/');
            bytes = Base64.getMimeDecoder().decode(base64);
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
        return new String(bytes, UTF_8).contains("\"kty\"") || isKey("RSA", bytes) || isKey("EC", bytes);
    }

    private static boolean isKey(String algorithm, byte[] bytes) {
        try {
            return KeyFactory.getInstance(algorithm).generatePublic(new X509EncodedKeySpec(bytes)) != null;
        } catch (GeneralSecurityException other) {
            return false;
        }
    }

    /** Whether a bearer names this API's issuer and audience, so that whoever received it could call the API. */
    public boolean mightAccept(String bearer) {
        String[] parts = bearer.split("\\.", -1);
        try {
            JsonNode claims = Json.read(
                    new String(Base64.getUrlDecoder().decode(parts.length == 3 ? parts[1] : ""), UTF_8),
                    JsonNode.class);
            JsonNode audience = claims.path("aud");
            return issuer.equals(claims.path("iss").asString(""))
                    && (audience.isArray() ? audience.valueStream() : Stream.of(audience))
                            .anyMatch(named -> audiences.contains(named.asString("")));
        } catch (IllegalArgumentException | JacksonException notAJwt) {
            return false;
        }
    }
}

package io.sentin8.cron.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import io.sentin8.cron.problem.InvalidValue;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.text.ParseException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The keys that verify callers' tokens, in any of the forms and places that MicroProfile JWT allows. */
public final class TrustedKeys {
    public static final String LOCATION = "MP_JWT_VERIFY_PUBLICKEY_LOCATION";
    private static final String KEY = "MP_JWT_VERIFY_PUBLICKEY";
    private static final Logger LOG = System.getLogger(TrustedKeys.class.getName());
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final @Nullable String location;
    private final SSLContext tls;
    private List<JWK> keys = List.of();
    private long staleAt = System.nanoTime();
    private boolean failing;

    TrustedKeys(SettingSource source, SSLContext tls) {
        this.tls = tls;
        Optional<String> key = source.text(KEY);
        location = source.text(LOCATION).orElse(null);
        if (key.isPresent() == (location != null)) {
            throw new StartupRefusal("Set exactly one of " + KEY + " and " + LOCATION
                    + ": the key that verifies callers' tokens (mp.jwt.verify.publickey)");
        }
        if (!isRemote()) {
            keys = parse(location == null ? key.orElseThrow() : read(location));
            if (keys.isEmpty()) {
                throw new StartupRefusal(
                        (location == null ? KEY : LOCATION) + " holds no public key: give one as PEM, JWK or JWKS");
            }
        }
    }

    public boolean isRemote() {
        return location != null && location.matches("(?i)https?://.+");
    }

    /** Follows a rotation at their location within seconds. While that cannot be read, the last keys stand. */
    public synchronized List<JWK> current() {
        if (location != null && System.nanoTime() - staleAt >= 0) {
            try {
                List<JWK> found = parse(isRemote() ? fetch(location) : read(location));
                if (found.isEmpty()) {
                    throw new IOException("It holds no key");
                }
                keys = found;
                failing = false;
            } catch (IOException | StartupRefusal | IllegalArgumentException unreadable) {
                LOG.log(failing ? Level.DEBUG : Level.ERROR, "Cannot read " + LOCATION + ": " + unreadable);
                failing = true;
            }
            staleAt = System.nanoTime() + FRESH_NANOS;
        }
        return keys;
    }

    private String fetch(String url) throws IOException {
        return new DefaultResourceRetriever(2_000, 3_000, 1 << 20, true, tls.getSocketFactory())
                .retrieveResource(URI.create(url).toURL())
                .getContent();
    }

    private static String read(String location) {
        try {
            return Files.readString(
                    Path.of(location.startsWith("file:") ? URI.create(location).getPath() : location));
        } catch (IOException | RuntimeException unreadable) {
            throw new StartupRefusal(
                    LOCATION + " names no readable key file: " + InvalidValue.quote(location), unreadable);
        }
    }

    /** Empty if the text holds no key. */
    private static List<JWK> parse(String text) {
        try {
            if (text.contains("\"kty\"")) {
                return text.contains("\"keys\"") ? JWKSet.parse(text).getKeys() : List.of(JWK.parse(text));
            }
            byte[] bytes = Base64.getMimeDecoder()
                    .decode(text.replaceAll("-----[A-Z ]+-----", "")
                            .replace('-', '+')
                            .replace('_', '/'));
            String decoded = new String(bytes, UTF_8);
            return decoded.contains("\"kty\"")
                    ? parse(decoded)
                    : Stream.of("RSA", "EC")
                            .flatMap(algorithm -> decode(algorithm, bytes))
                            .toList();
        } catch (ParseException | IllegalArgumentException malformed) {
            return List.of();
        }
    }

    private static Stream<JWK> decode(String algorithm, byte[] bytes) {
        try {
            PublicKey key = KeyFactory.getInstance(algorithm).generatePublic(new X509EncodedKeySpec(bytes));
            return Stream.of(
                    key instanceof ECPublicKey point
                            ? new ECKey.Builder(Curve.forECParameterSpec(point.getParams()), point).build()
                            : new RSAKey.Builder((RSAPublicKey) key).build());
        } catch (GeneralSecurityException other) {
            return Stream.empty();
        }
    }
}

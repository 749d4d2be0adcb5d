package io.sentin8.cron.launcher;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.sentin8.cron.settings.StartupRefusal;
import io.sentin8.cron.tenant.Role;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The key with which a local installation issues its own tokens. */
public final class SigningKey {
    private static final String FILE = "signing-key.json";
    private static final String ISSUER = "urn:sentin8:cron:local";
    private static final String AUDIENCE = "sentin8-cron";

    private final RSAKey key;

    private SigningKey(RSAKey key) {
        this.key = key;
    }

    public static SigningKey loadOrCreate(DataFolder folder) throws IOException {
        if (folder.read(FILE).isEmpty()) {
            folder.write(
                    FILE, unchecked(() -> new RSAKeyGenerator(2048).generate()).toJSONString());
        }
        return load(folder);
    }

    static SigningKey load(DataFolder folder) throws IOException {
        String json = folder.read(FILE)
                .orElseThrow(() -> new StartupRefusal("There is no signing key in " + folder.path()
                        + "; run 'sentin8-cron local' first, with the same CRON_DATA_DIR"));
        try {
            return new SigningKey(RSAKey.parse(json));
        } catch (ParseException damaged) {
            throw new StartupRefusal(folder.file(FILE) + " is damaged; delete it to have a new key made", damaged);
        }
    }

    /** The settings with which a node accepts this key's tokens. */
    public Map<String, String> trustSettings() {
        return Map.of(
                "MP_JWT_VERIFY_ISSUER", ISSUER,
                "MP_JWT_VERIFY_AUDIENCES", AUDIENCE,
                "MP_JWT_VERIFY_PUBLICKEY",
                        Base64.getEncoder()
                                .encodeToString(unchecked(key::toPublicKey).getEncoded()));
    }

    @SuppressWarnings("JavaUtilDate") // the library's type
    public static JWTClaimsSet.Builder claims(
            String subject, List<Role> roles, List<String> environments, Duration life) {
        Instant now = Instant.now();
        return new JWTClaimsSet.Builder()
                .issuer(ISSUER)
                .audience(AUDIENCE)
                .subject(subject)
                .jwtID(UUID.randomUUID().toString())
                .issueTime(Date.from(now))
                .expirationTime(Date.from(now.plus(life)))
                .claim("upn", subject)
                .claim("groups", roles.stream().map(Role::claim).toList())
                .claim("envs", environments);
    }

    public String sign(JWTClaimsSet claims) {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(JOSEObjectType.JWT)
                        .build(),
                claims);
        return unchecked(() -> {
            token.sign(new RSASSASigner(key));
            return token.serialize();
        });
    }

    private interface Cryptography<T> {
        T run() throws JOSEException;
    }

    private static <T> T unchecked(Cryptography<T> work) {
        try {
            return work.run();
        } catch (JOSEException failure) {
            throw new IllegalStateException("This Java runtime cannot do RSA", failure);
        }
    }
}

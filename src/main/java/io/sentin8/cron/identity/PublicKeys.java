package io.sentin8.cron.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import io.sentin8.cron.problem.InvalidValue;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.text.ParseException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** The keys that verify one issuer's tokens. */
record PublicKeys(List<JWK> all) {
    static final PublicKeys NONE = new PublicKeys(List.of());

    /** Takes the forms that MicroProfile JWT allows: PEM, and a JWK or a JWKS, plain or in Base64. */
    static PublicKeys parse(String text) {
        List<JWK> keys = keysIn(text);
        if (keys.isEmpty()) {
            throw new InvalidValue("holds no public key; give one as PEM, JWK or JWKS");
        }
        return new PublicKeys(keys);
    }

    /** A key without an id, as PEM has it, may be the one that any token names. */
    List<JWK> matching(JWSHeader header) {
        return all.stream()
                .filter(key -> key.getKeyType().equals(KeyType.forAlgorithm(header.getAlgorithm()))
                        && !KeyUse.ENCRYPTION.equals(key.getKeyUse()))
                .filter(key -> !(key instanceof ECKey point)
                        || Curve.forJWSAlgorithm(header.getAlgorithm()).contains(point.getCurve()))
                .filter(key -> key.getAlgorithm() == null || key.getAlgorithm().equals(header.getAlgorithm()))
                .filter(key -> key.getKeyID() == null
                        || header.getKeyID() == null
                        || key.getKeyID().equals(header.getKeyID()))
                .toList();
    }

    private static List<JWK> keysIn(String text) {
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
                    ? keysIn(decoded)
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

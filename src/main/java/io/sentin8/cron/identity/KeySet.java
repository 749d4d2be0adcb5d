package io.sentin8.cron.identity;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.sentin8.cron.problem.InvalidValue;
import java.text.ParseException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The private keys with which an installation signs, oldest first. */
public final class KeySet {
    private final List<RSAKey> keys;
    private final PublicKeys publicKeys;

    private KeySet(List<RSAKey> keys) {
        this.keys = keys;
        publicKeys = new PublicKeys(keys.stream().<JWK>map(RSAKey::toPublicJWK).toList());
    }

    public static KeySet generate() {
        return new KeySet(List.of()).rotated();
    }

    /** A JWKS, or a single JWK. */
    public static KeySet parse(String text) {
        try {
            List<JWK> keys = text.contains("\"keys\"") ? JWKSet.parse(text).getKeys() : List.of(JWK.parse(text));
            if (keys.isEmpty() || !keys.stream().allMatch(key -> key instanceof RSAKey && key.isPrivate())) {
                throw new InvalidValue("must hold private RSA keys, as 'sentin8-cron keygen' writes them");
            }
            return new KeySet(keys.stream().map(JWK::toRSAKey).toList());
        } catch (ParseException malformed) {
            throw new InvalidValue(
                    "is not a key set, as 'sentin8-cron keygen' writes one"); // the parser would quote a key
        }
    }

    /** With one more key, which signs from now on. */
    public KeySet rotated() {
        RSAKey fresh = unchecked(() -> new RSAKeyGenerator(2048)
                .keyUse(KeyUse.SIGNATURE)
                .algorithm(JWSAlgorithm.RS256)
                .keyID(UUID.randomUUID().toString())
                .generate());
        return new KeySet(Stream.concat(keys.stream(), Stream.of(fresh)).toList());
    }

    public KeySet without(String id) {
        if (!ids().contains(id)) {
            throw new InvalidValue(
                    "There is no key " + InvalidValue.quote(id) + "; the keys are " + String.join(", ", ids()));
        }
        if (keys.size() == 1) {
            throw new InvalidValue("That is the only key; add another with --rotate first");
        }
        return new KeySet(keys.stream().filter(key -> !id.equals(idOf(key))).toList());
    }

    public List<String> ids() {
        return keys.stream().map(KeySet::idOf).toList();
    }

    /** A key that another tool made may have none. */
    private static String idOf(RSAKey key) {
        return requireNonNullElse(key.getKeyID(), "unnamed");
    }

    /** With the newest key. */
    public String sign(JWTClaimsSet claims) {
        return sign(claims, null);
    }

    /** With the newest key that has not this id, if there is such a one. */
    String sign(JWTClaimsSet claims, @Nullable String unwanted) {
        RSAKey key = keys.stream()
                .filter(each -> unwanted == null || !unwanted.equals(each.getKeyID()))
                .reduce((older, newer) -> newer)
                .orElse(keys.get(0));
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(JOSEObjectType.JWT)
                        .keyID(key.getKeyID())
                        .build(),
                claims);
        return unchecked(() -> {
            token.sign(new RSASSASigner(key));
            return token.serialize();
        });
    }

    PublicKeys publicKeys() {
        return publicKeys;
    }

    public String publicJson() {
        return new JWKSet(publicKeys.all()).toString();
    }

    public String privateJson() {
        return new JWKSet(List.<JWK>copyOf(keys)).toString(false);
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

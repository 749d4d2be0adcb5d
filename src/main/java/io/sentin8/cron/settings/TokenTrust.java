package io.sentin8.cron.settings;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.text.ParseException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;

/**
 * Whose tokens are accepted. The server checks those of API requests, but it would take any audience if none were set,
 * and it notices a bad key only at the first request.
 */
public final class TokenTrust {
    /** What a verified token says of its holder. */
    public record Holder(String name, Set<String> groups, Set<String> environments, Instant expiry) {}

    static final String ISSUER = "MP_JWT_VERIFY_ISSUER";

    private final String issuer;
    private final TrustedKeys trusted;
    private final Set<String> audiences;
    private final DefaultJWTProcessor<SecurityContext> verifier = new DefaultJWTProcessor<>();

    TokenTrust(SettingSource source, SSLContext tls) {
        issuer = source.required(ISSUER, "the issuer of callers' tokens (mp.jwt.verify.issuer)");
        audiences = new HashSet<>(List.of(source.required(
                        "MP_JWT_VERIFY_AUDIENCES",
                        "the audience that callers' tokens must name (mp.jwt.verify.audiences)")
                .split("\\s*,\\s*", -1)));
        JWSAlgorithm algorithm = JWSAlgorithm.parse(
                source.text("MP_JWT_VERIFY_PUBLICKEY_ALGORITHM").orElse("RS256"));
        trusted = new TrustedKeys(source, tls);
        verifier.setJWSKeySelector(
                new JWSVerificationKeySelector<>(algorithm, (selector, context) -> trusted.current()));
        verifier.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        verifier.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                audiences, new JWTClaimsSet.Builder().issuer(issuer).build(), Set.of("sub", "exp"), null));
    }

    public TrustedKeys trusted() {
        return trusted;
    }

    public JWSKeySelector<SecurityContext> keys() {
        return verifier.getJWSKeySelector();
    }

    /** For a token that reaches the console, which the server does not look at. */
    @SuppressWarnings("JavaUtilDate") // the library's type
    public Optional<Holder> verify(String token) {
        try {
            JWTClaimsSet claims = verifier.process(token, null);
            String name = requireNonNullElse(
                    claims.getStringClaim("upn"),
                    requireNonNullElse(claims.getStringClaim("preferred_username"), claims.getSubject()));
            return Optional.of(new Holder(
                            name,
                            texts(claims, "groups"),
                            texts(claims, "envs"),
                            claims.getExpirationTime().toInstant()))
                    .filter(holder -> holder.expiry().isAfter(Instant.now()));
        } catch (ParseException | BadJOSEException | JOSEException refused) {
            return Optional.empty();
        }
    }

    private static Set<String> texts(JWTClaimsSet claims, String name) {
        return claims.getClaim(name) instanceof List<?> list
                ? list.stream()
                        .filter(String.class::isInstance)
                        .map(String.class::cast)
                        .collect(Collectors.toUnmodifiableSet())
                : Set.of();
    }

    /** Whether a bearer names this API's issuer and audience, so that whoever received it could call the API. */
    public boolean mightAccept(String bearer) {
        try {
            JWTClaimsSet claims = JWTParser.parse(bearer).getJWTClaimsSet();
            return claims != null
                    && issuer.equals(claims.getIssuer())
                    && !Collections.disjoint(audiences, claims.getAudience());
        } catch (ParseException notAJwt) {
            return false;
        }
    }
}

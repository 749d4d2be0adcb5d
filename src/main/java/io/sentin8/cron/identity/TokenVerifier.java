package io.sentin8.cron.identity;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import io.sentin8.cron.settings.TokenTrust;
import io.sentin8.cron.tenant.Caller;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Verifies the tokens that reach the console, which the server does not look at. */
public final class TokenVerifier {
    /** Whose a verified token is, and until when. */
    public record Verified(Caller caller, Instant expiry) {}

    private final DefaultJWTProcessor<SecurityContext> verifier = new DefaultJWTProcessor<>();

    public TokenVerifier(TokenTrust trust) {
        verifier.setJWSKeySelector(new JWSVerificationKeySelector<>(
                trust.algorithm(), (selector, context) -> trust.trusted().current()));
        verifier.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        verifier.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                trust.audiences(),
                new JWTClaimsSet.Builder().issuer(trust.issuer()).build(),
                Set.of("sub", "exp"),
                null));
    }

    JWSKeySelector<SecurityContext> keys() {
        return verifier.getJWSKeySelector();
    }

    @SuppressWarnings("JavaUtilDate") // the library's type
    public Optional<Verified> verify(String token) {
        try {
            JWTClaimsSet claims = verifier.process(token, null);
            String name = requireNonNullElse(
                    claims.getStringClaim("upn"),
                    requireNonNullElse(claims.getStringClaim("preferred_username"), claims.getSubject()));
            return Optional.of(new Verified(
                            Caller.of(name, texts(claims, "groups"), texts(claims, "envs")),
                            claims.getExpirationTime().toInstant()))
                    .filter(verified -> verified.expiry().isAfter(Instant.now()));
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
}

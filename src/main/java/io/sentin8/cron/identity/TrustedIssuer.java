package io.sentin8.cron.identity;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.KeyConverter;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.CallerSettings;
import io.sentin8.cron.settings.IssuerSettings;
import io.sentin8.cron.settings.StartupRefusal;
import java.net.URI;
import java.nio.file.Path;
import java.security.Key;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/**
 * An issuer whose tokens open the API, and what it takes for one to be good.
 *
 * @param keys as they were read last
 * @param latestKeys read anew, for a token whose key is not among those
 * @param rolesClaim the claim in which its tokens hold their grants
 */
record TrustedIssuer(
        IssuerSettings settings,
        Set<JWSAlgorithm> algorithms,
        Supplier<PublicKeys> keys,
        Supplier<PublicKeys> latestKeys,
        String rolesClaim) {
    /** Those whose keys are public. With a shared secret, whoever verifies could sign too. */
    private static final Set<JWSAlgorithm> ASYMMETRIC = Stream.concat(
                    JWSAlgorithm.Family.RSA.stream(),
                    Stream.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512))
            .collect(Collectors.toUnmodifiableSet());

    /** An issuer's clock may be a little ahead, and its token is used at once. */
    private static final Duration EARLY = Duration.ofMinutes(1);

    static TrustedIssuer of(IssuerSettings settings, SSLContext tls, String rolesClaim) {
        Set<JWSAlgorithm> algorithms = settings.algorithms().stream()
                .map(name -> JWSAlgorithm.parse(name.toUpperCase(Locale.ROOT)))
                .collect(Collectors.toSet());
        if (!ASYMMETRIC.containsAll(algorithms)) {
            throw new StartupRefusal(IssuerSettings.ALGORITHM
                    + " must name some of RS256, PS256 and ES256, or their forms with 384 and 512");
        }
        Set<JWSAlgorithm> allowed = algorithms.isEmpty() ? ASYMMETRIC : algorithms;
        if (settings.location() == null) {
            PublicKeys fixed = fixed(requireNonNull(settings.key()));
            return new TrustedIssuer(settings, allowed, () -> fixed, () -> fixed, rolesClaim);
        }
        Followed<PublicKeys> followed = follow(settings.location(), tls);
        return new TrustedIssuer(settings, allowed, followed::current, followed::latest, rolesClaim);
    }

    static TrustedIssuer of(OwnIssuer own) {
        return new TrustedIssuer(
                new IssuerSettings(
                        own.url(), List.of(OwnIssuer.API_AUDIENCE), null, null, List.of(), Duration.ZERO, null),
                Set.of(JWSAlgorithm.RS256),
                () -> own.keys().current().publicKeys(),
                () -> own.keys().latest().publicKeys(),
                CallerSettings.DEFAULT_ROLES_CLAIM);
    }

    private static PublicKeys fixed(String text) {
        try {
            return PublicKeys.parse(text);
        } catch (InvalidValue none) {
            throw new StartupRefusal(IssuerSettings.KEY + " " + none.getMessage(), none);
        }
    }

    private static Followed<PublicKeys> follow(String location, SSLContext tls) {
        if (location.matches("(?i)https?://.+")) {
            ResourceRetriever web = new DefaultResourceRetriever(2_000, 3_000, 1 << 20, true, tls.getSocketFactory());
            return Followed.remote(
                    IssuerSettings.LOCATION,
                    () -> web.retrieveResource(URI.create(location).toURL()).getContent(),
                    PublicKeys::parse,
                    PublicKeys.NONE);
        }
        return Followed.file(
                IssuerSettings.LOCATION,
                Path.of(location.startsWith("file:") ? URI.create(location).getPath() : location),
                PublicKeys::parse);
    }

    /** An access token of Amazon Cognito has no audience, and names its client instead. */
    boolean isAudienceOf(JWTClaimsSet claims) {
        boolean byClient = claims.getAudience().isEmpty() && "access".equals(claims.getClaim("token_use"));
        return byClient
                ? settings.audiences().stream().anyMatch(audience -> audience.equals(claims.getClaim("client_id")))
                : !Collections.disjoint(settings.audiences(), claims.getAudience());
    }

    /** Those that may have signed a token with this header. */
    List<Key> keysFor(JWSHeader header, PublicKeys among) {
        return algorithms.contains(header.getAlgorithm())
                ? KeyConverter.toJavaKeys(among.matching(header)).stream()
                        .filter(PublicKey.class::isInstance)
                        .toList()
                : List.of();
    }

    /** Answers the keys among which it found the one that signed the token. */
    PublicKeys requireSignature(SignedJWT token) {
        JWSHeader header = token.getHeader();
        if (!algorithms.contains(header.getAlgorithm())) {
            throw Problem.unauthenticated(
                    "its algorithm " + InvalidValue.quote(header.getAlgorithm().getName()) + " is not allowed");
        }
        PublicKeys known = keys.get();
        if (isSignedBy(token, known)) {
            return known;
        }
        PublicKeys latest = latestKeys.get();
        if (!latest.equals(known) && isSignedBy(token, latest)) {
            return latest;
        }
        if (latest.all().isEmpty()) {
            throw Problem.unavailable(
                    "The issuer's keys cannot be read, so no token can be verified; the node's log has the cause",
                    null);
        }
        throw Problem.unauthenticated(
                latest.matching(header).isEmpty()
                        ? "the issuer has no key that fits its key id and algorithm"
                        : "its signature is wrong");
    }

    private boolean isSignedBy(SignedJWT token, PublicKeys among) {
        return keysFor(token.getHeader(), among).stream().anyMatch(key -> {
            try {
                return token.verify(new DefaultJWSVerifierFactory().createJWSVerifier(token.getHeader(), key));
            } catch (JOSEException unfit) {
                return false;
            }
        });
    }

    /** Checks all but the signature, and answers when the token stops being good. */
    @SuppressWarnings("JavaUtilDate") // the library's type
    Instant requireClaims(JWTClaimsSet claims, Instant now) {
        if (!isAudienceOf(claims)) {
            throw Problem.unauthenticated("it is not for this service's audience, but for "
                    + InvalidValue.quote(String.join(", ", claims.getAudience())));
        }
        if (claims.getSubject() == null
                || claims.getExpirationTime() == null
                || (settings.oldest() != null && claims.getIssueTime() == null)) {
            throw Problem.unauthenticated(
                    "it must have the claims sub and exp" + (settings.oldest() == null ? "" : ", and iat"));
        }
        if (claims.getNotBeforeTime() != null
                && claims.getNotBeforeTime().toInstant().isAfter(now.plus(EARLY).plus(settings.clockSkew()))) {
            throw Problem.unauthenticated(
                    "it is not valid before " + claims.getNotBeforeTime().toInstant());
        }
        Instant expiry = claims.getExpirationTime().toInstant();
        Instant end = settings.oldest() == null
                ? expiry
                : Collections.min(
                        List.of(expiry, claims.getIssueTime().toInstant().plus(settings.oldest())));
        if (!end.plus(settings.clockSkew()).isAfter(now)) {
            throw Problem.unauthenticated("it expired at " + end);
        }
        return end.plus(settings.clockSkew());
    }
}

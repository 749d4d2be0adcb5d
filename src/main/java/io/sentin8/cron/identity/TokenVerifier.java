package io.sentin8.cron.identity;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.CallerSettings;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Grant;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Says whose a token is, and what it grants. The API and the console both ask it, on every server. */
public final class TokenVerifier {
    private static final Logger LOG = System.getLogger(TokenVerifier.class.getName());
    private static final int CHARACTERS_KEPT = 8 << 20;
    private static final int CAUSES_A_MINUTE = 20;

    /** What was found of a token. It holds while the token is current, and its keys and the rules are the same. */
    private record Known(Caller caller, Instant until, TrustedIssuer issuer, PublicKeys keys, GrantRules rules) {}

    private final List<TrustedIssuer> issuers = new ArrayList<>();
    private final Supplier<GrantRules> rules;

    private final Cache<String, Known> known = Caffeine.newBuilder()
            .maximumWeight(CHARACTERS_KEPT)
            .weigher((String token, Known found) -> token.length())
            .executor(Runnable::run)
            .build();

    private final Map<String, Boolean> logged = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .<String, Boolean>build()
            .asMap();

    TokenVerifier(CallerSettings settings, SSLContext tls, Optional<OwnIssuer> own) {
        Optional.ofNullable(settings.issuer())
                .ifPresent(issuer -> issuers.add(TrustedIssuer.of(issuer, tls, settings.rolesClaim())));
        own.map(TrustedIssuer::of).ifPresent(issuers::add);
        Path file = settings.grantsFile();
        rules = file == null
                ? () -> GrantRules.NONE
                : Followed.file(CallerSettings.GRANTS_FILE, file, GrantRules::parse)::current;
    }

    /** Refuses with the cause, which never quotes the token. */
    @SuppressWarnings("ReferenceEquality") // each reading that differs is another object
    public Caller verify(String token) {
        Known found = known.getIfPresent(token);
        if (found == null
                || !found.until().isAfter(Instant.now())
                || found.keys() != found.issuer().keys().get()
                || found.rules() != rules.get()) {
            found = examine(token);
            known.put(token, found);
        }
        return found.caller();
    }

    private Known examine(String text) {
        try {
            SignedJWT token = SignedJWT.parse(text);
            JWTClaimsSet claims = token.getJWTClaimsSet();
            TrustedIssuer issuer = issuerOf(claims)
                    .orElseThrow(() -> Problem.unauthenticated(
                            "its issuer " + InvalidValue.quote(String.valueOf(claims.getIssuer()))
                                    + " is not the one that this service trusts"));
            PublicKeys keys = issuer.requireSignature(token);
            Instant until = issuer.requireClaims(claims, Instant.now());
            GrantRules present = rules.get();
            return new Known(
                    caller(new VerifiedToken(claims.toJSONObject()), issuer.rolesClaim(), present),
                    until,
                    issuer,
                    keys,
                    present);
        } catch (ParseException malformed) {
            throw logged(Problem.unauthenticated("it is not a signed JWT"));
        } catch (Problem refusal) {
            throw logged(refusal);
        }
    }

    private static Caller caller(VerifiedToken token, String rolesClaim, GrantRules rules) {
        return Caller.of(
                token.name(),
                Stream.concat(
                                texts(token.claim(rolesClaim)).flatMap(text -> Grant.inClaim(text).stream()),
                                rules.of(token))
                        .collect(Collectors.toSet()),
                texts(token.claim("envs"))
                        .filter(Environment::isName)
                        .map(Environment::new)
                        .collect(Collectors.toSet()));
    }

    /** A list, or one string with spaces between its items. */
    private static Stream<String> texts(@Nullable Object claim) {
        return claim instanceof List<?> list
                ? list.stream().filter(String.class::isInstance).map(String::valueOf)
                : claim instanceof String text ? Stream.of(text.split(" ", -1)) : Stream.empty();
    }

    /** Anyone can send a bad token, so the log takes each cause once a minute, and only so many causes. */
    private Problem logged(Problem refusal) {
        if (logged.size() < CAUSES_A_MINUTE && logged.putIfAbsent(refusal.getMessage(), true) == null) {
            LOG.log(Level.INFO, refusal.getMessage());
        }
        return refusal;
    }

    private Optional<TrustedIssuer> issuerOf(JWTClaimsSet claims) {
        return issuers.stream()
                .filter(issuer -> issuer.settings().issuer().equals(claims.getIssuer()))
                .findFirst();
    }

    /** Whether a bearer names an issuer and an audience of this API, so that whoever received it could call the API. */
    boolean mightAccept(String bearer) {
        try {
            JWTClaimsSet claims = JWTParser.parse(bearer).getJWTClaimsSet();
            return claims != null
                    && issuerOf(claims)
                            .filter(issuer -> issuer.isAudienceOf(claims))
                            .isPresent();
        } catch (ParseException notAJwt) {
            return false;
        }
    }

    /** For the ID tokens of the issuer at which the console signs in, which is the first. */
    JWSKeySelector<SecurityContext> keys() {
        return (header, context) ->
                issuers.get(0).keysFor(header, issuers.get(0).latestKeys().get());
    }
}

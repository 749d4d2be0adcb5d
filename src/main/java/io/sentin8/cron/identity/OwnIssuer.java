package io.sentin8.cron.identity;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.sentin8.cron.settings.SigningSettings;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The service as its own issuer: of the tokens that {@code token} prints, and of its callbacks' bearers. */
public final class OwnIssuer implements BearerIssuer {
    public static final String API_AUDIENCE = "sentin8-cron";

    private static final Duration BEARER_LIFE = Duration.ofMinutes(5);

    private final String url;
    private final Followed<KeySet> keys;

    public OwnIssuer(SigningSettings settings) {
        url = settings.publicUrl().toString();
        keys = Followed.file(SigningSettings.FILE, settings.file(), KeySet::parse);
    }

    /** What every token of the service's own has. */
    @SuppressWarnings("JavaUtilDate") // the library's type
    public static JWTClaimsSet.Builder claims(String issuer, String audience, String subject, Duration life) {
        Instant now = Instant.now();
        return new JWTClaimsSet.Builder()
                .issuer(issuer)
                .audience(audience)
                .subject(subject)
                .jwtID(UUID.randomUUID().toString())
                .issueTime(Date.from(now))
                .expirationTime(Date.from(now.plus(life)));
    }

    public String url() {
        return url;
    }

    public KeySet keySet() {
        return keys.current();
    }

    /** As the file has them now. An owner asks when it meets a key that another node may have begun to use just now. */
    public String publicJson() {
        return keys.latest().publicJson();
    }

    Followed<KeySet> keys() {
        return keys;
    }

    @Override
    public boolean prepare() {
        return true;
    }

    /** An owner that has yet to learn of the newest key gets a bearer of the one before. */
    @Override
    public Answer fetch(Audience audience, Bearer.@Nullable Token rejected) {
        if (audience.name().equals(API_AUDIENCE)) {
            return new Answer(
                    new Bearer.Refused(
                            "The target's audience is that of this service's own API, so no bearer is made for it"),
                    Duration.ofSeconds(5));
        }
        JWTClaimsSet claims = claims(url, audience.name(), "sentin8-cron", BEARER_LIFE)
                .claim("scope", audience.scope())
                .build();
        return new Answer(
                new Bearer.Token(keySet().sign(claims, rejected == null ? null : keyOf(rejected))), BEARER_LIFE);
    }

    private static @Nullable String keyOf(Bearer.Token own) {
        try {
            return SignedJWT.parse(own.value()).getHeader().getKeyID();
        } catch (ParseException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public Object generation() {
        return keySet().ids();
    }

    @Override
    public BearerSource.Status status() {
        return BearerSource.Status.UP;
    }
}

package io.sentin8.cron.identity;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.oauth2.sdk.ClientCredentialsGrant;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.token.AccessToken;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.OAuthClient;
import io.sentin8.cron.settings.OAuthSettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Fetches one bearer by client credentials, and remembers how the issuer answered last. */
public final class TokenService implements BearerIssuer {
    private static final Logger LOG = System.getLogger(TokenService.class.getName());

    /** For a token whose reply names none. If it is shorter, the owner's 401 has the token replaced. */
    private static final Duration USUAL_LIFE = Duration.ofMinutes(5);

    private final OAuthSettings settings;
    private final TokenVerifier ownApi;
    private final Issuer issuer;
    private final OwnClient client;

    /** The last cause that was logged for each audience that is refused while the client is not. */
    private final Map<Audience, String> refusals = Caffeine.newBuilder()
            .maximumSize(10_000)
            .executor(Runnable::run)
            .<Audience, String>build()
            .asMap();

    private volatile BearerSource.Status status = BearerSource.Status.UP;
    private String loggedCause = "";

    TokenService(OAuthSettings settings, SSLContext tls, TokenVerifier ownApi, Database database) {
        this.settings = settings;
        this.ownApi = ownApi;
        issuer = new Issuer(settings.issuer(), tls);
        client = new OwnClient(settings, issuer, database);
    }

    /** Discovery and registration. */
    @Override
    public boolean prepare() {
        try {
            issuer.metadata();
            client.get();
            note(BearerSource.Status.UP, "");
            return true;
        } catch (RuntimeException failure) {
            answerFor(failure);
            return false;
        }
    }

    @Override
    public Answer fetch(Audience audience, Bearer.@Nullable Token rejected) {
        try {
            AccessToken token = request(audience);
            note(BearerSource.Status.UP, "");
            if (!token.getValue().matches("[!-~]+")) {
                throw new IssuerRefusal("The issuer's token cannot stand in a header", false);
            }
            if (ownApi.mightAccept(token.getValue())) {
                throw new IssuerRefusal(
                        "The issuer's token is one for this service's own API, so it is not sent", false);
            }
            if (refusals.remove(audience) != null) {
                LOG.log(Level.WARNING, "There is a bearer again for " + named(audience));
            }
            return new Answer(
                    new Bearer.Token(token.getValue()),
                    token.getLifetime() > 0
                            ? Duration.ofSeconds(Math.min(token.getLifetime(), Integer.MAX_VALUE))
                            : USUAL_LIFE);
        } catch (RuntimeException failure) {
            if (failure instanceof IssuerRefusal refusal
                    && !refusal.isOfClient()
                    && !refusal.getMessage().equals(refusals.put(audience, refusal.getMessage()))) {
                LOG.log(Level.WARNING, "There is no bearer for " + named(audience) + ": " + refusal.getMessage());
            }
            return answerFor(failure);
        }
    }

    private static String named(Audience audience) {
        return "the audience " + InvalidValue.quote(audience.name())
                + (audience.scope() == null ? "" : " with the scope " + InvalidValue.quote(audience.scope()));
    }

    private AccessToken request(Audience audience) {
        OAuthClient first = client.get();
        try {
            return request(first, audience);
        } catch (IssuerRefusal refusal) {
            return request(
                    Optional.of(first)
                            .filter(any -> refusal.isOfClient())
                            .flatMap(client::insteadOf)
                            .orElseThrow(() -> refusal),
                    audience);
        }
    }

    private AccessToken request(OAuthClient as, Audience audience) {
        return issuer.grant(as, new ClientCredentialsGrant(), request -> {
                    request.scope(Scope.parse(audience.scope()));
                    if (settings.audienceParameters().contains("audience")) {
                        request.customParameter("audience", audience.name());
                    }
                    // RFC 8707 takes only an absolute URI without a fragment.
                    if (settings.audienceParameters().contains("resource")
                            && audience.name().matches("[A-Za-z][\\w+.-]*:[^ #]+")) {
                        request.customParameter("resource", audience.name());
                    }
                })
                .getTokens()
                .getAccessToken();
    }

    private Answer answerFor(RuntimeException failure) {
        if (failure instanceof IssuerRefusal refusal) {
            if (refusal.isOfClient()) {
                note(BearerSource.Status.REFUSING, refusal.getMessage());
            } else {
                note(BearerSource.Status.UP, "");
            }
            return new Answer(new Bearer.Refused(refusal.getMessage()), Duration.ofSeconds(5));
        }
        note(
                BearerSource.Status.DOWN,
                failure instanceof Problem problem
                        ? problem.getMessage()
                        : failure.getClass().getName());
        return new Answer(new Bearer.Awaited(), Duration.ofSeconds(1));
    }

    /** Logs an outage once, and a refusal once for each cause. */
    private synchronized void note(BearerSource.Status now, String cause) {
        if (status != now || (now == BearerSource.Status.REFUSING && !cause.equals(loggedCause))) {
            status = now;
            loggedCause = cause;
            LOG.log(Level.WARNING, "The token service is " + Words.of(now) + (cause.isEmpty() ? "" : ": " + cause));
        }
    }

    @Override
    public Object generation() {
        return issuer.url();
    }

    @Override
    public BearerSource.Status status() {
        return status;
    }
}

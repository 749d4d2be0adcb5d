package io.sentin8.cron.identity;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.oauth2.sdk.AccessTokenResponse;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.LogoutRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.SignInSettings;
import java.net.URI;
import java.text.ParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The authorization code flow of OpenID Connect, with PKCE. What a user may do comes from the access token. */
public final class SingleSignOn {
    /** A sign-in that has gone to the issuer. Only the browser keeps it, so that beginning one costs a node nothing. */
    public record Attempt(State state, Nonce nonce, CodeVerifier verifier) {
        private static final Pattern TEXT = Pattern.compile("([\\w-]{43})\\.([\\w-]{43})\\.([\\w-]{43})");

        public Attempt() {
            this(new State(), new Nonce(), new CodeVerifier());
        }

        public static Optional<Attempt> parse(String text) {
            return Optional.of(TEXT.matcher(text))
                    .filter(Matcher::matches)
                    .map(parts -> new Attempt(
                            new State(parts.group(1)), new Nonce(parts.group(2)), new CodeVerifier(parts.group(3))));
        }

        public String text() {
            return state + "." + nonce + "." + verifier.getValue();
        }
    }

    /** What keeps a session going, and ends it at the issuer. */
    public record Tokens(String accessToken, @Nullable RefreshToken refreshToken, JWT idToken) {
        @Override
        public String toString() {
            return "Tokens";
        }
    }

    private final SignInSettings settings;
    private final TokenVerifier verifier;
    private final Issuer issuer;

    public SingleSignOn(SignInSettings settings, SSLContext tls, TokenVerifier verifier) {
        this.settings = settings;
        this.verifier = verifier;
        this.issuer = new Issuer(settings.issuer(), tls);
    }

    public URI signInUrl(Attempt attempt) {
        Scope scope = Scope.parse("openid " + settings.scope());
        return new AuthenticationRequest.Builder(
                        ResponseType.CODE, scope, new ClientID(settings.client().id()), wayBack())
                .endpointURI(issuer.endpoint("authorization", AuthorizationServerMetadata::getAuthorizationEndpointURI))
                .customParameter("audience", settings.audience()) // without it, Auth0 issues an opaque token
                .state(attempt.state())
                .nonce(attempt.nonce())
                .codeChallenge(attempt.verifier(), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    private URI wayBack() {
        return settings.page("oidc");
    }

    public Tokens finish(Attempt attempt, String code) {
        AccessTokenResponse reply = issuer.grant(
                settings.client(),
                new AuthorizationCodeGrant(new AuthorizationCode(code), wayBack(), attempt.verifier()),
                request -> {});
        try {
            JWT idToken =
                    JWTParser.parse(String.valueOf(reply.getCustomParameters().get("id_token")));
            new IDTokenValidator(
                            issuer.metadata().getIssuer(),
                            new ClientID(settings.client().id()),
                            verifier.keys(),
                            null)
                    .validate(idToken, attempt.nonce());
            return new Tokens(accessToken(reply), reply.getTokens().getRefreshToken(), idToken);
        } catch (ParseException | BadJOSEException | JOSEException invalid) {
            throw new IssuerRefusal("The issuer's ID token is not valid: " + invalid.getMessage(), false);
        }
    }

    /** Grants are read anew, so a change at the issuer takes effect within a token's life. */
    public Tokens renew(Tokens old) {
        if (old.refreshToken() == null) {
            throw new IssuerRefusal("The issuer gave no refresh token", false);
        }
        AccessTokenResponse reply =
                issuer.grant(settings.client(), new RefreshTokenGrant(old.refreshToken()), request -> {});
        return new Tokens(
                accessToken(reply),
                requireNonNullElse(reply.getTokens().getRefreshToken(), old.refreshToken()),
                old.idToken());
    }

    private String accessToken(AccessTokenResponse reply) {
        String token = reply.getTokens().getAccessToken().getValue();
        try {
            verifier.verify(token);
            return token;
        } catch (Problem refused) {
            throw Problem.isOutage(refused)
                    ? refused
                    : new IssuerRefusal(
                            "The issuer's access token is no good for this API. " + refused.getMessage(), false);
        }
    }

    /** Empty if the issuer cannot end its own session on request. */
    public Optional<URI> signOutUrl(Tokens tokens) {
        return Optional.ofNullable(issuer.metadata().getCustomURIParameter("end_session_endpoint"))
                .map(endpoint -> new LogoutRequest(
                                endpoint,
                                tokens.idToken(),
                                null,
                                new ClientID(settings.client().id()),
                                settings.page("sign-in"),
                                null,
                                null)
                        .toURI());
    }
}

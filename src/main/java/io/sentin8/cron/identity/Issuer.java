package io.sentin8.cron.identity;

import com.nimbusds.oauth2.sdk.AccessTokenResponse;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.OAuthClient;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** An OAuth issuer, found by discovery. An OAuth error is an {@link IssuerRefusal}; any other failure is an outage. */
final class Issuer {
    private static final int CONNECT_MILLIS = 2_000;
    private static final int READ_MILLIS = 5_000;

    interface Reader<T> {
        T read(HTTPResponse reply) throws com.nimbusds.oauth2.sdk.ParseException;
    }

    private final URI url;
    private final SSLContext tls;
    private volatile @Nullable AuthorizationServerMetadata metadata;

    Issuer(URI url, SSLContext tls) {
        this.url = url;
        this.tls = tls;
    }

    URI url() {
        return url;
    }

    AuthorizationServerMetadata metadata() {
        AuthorizationServerMetadata known = metadata;
        if (known == null) {
            known = ask(
                    new HTTPRequest(HTTPRequest.Method.GET, URI.create(url + "/.well-known/openid-configuration")),
                    reply -> AuthorizationServerMetadata.parse(reply.getBody()));
            String named = known.getIssuer().getValue();
            if (!named.replaceFirst("/+$", "").equals(url.toString())) {
                throw new IssuerRefusal("The issuer at " + url + " calls itself " + InvalidValue.quote(named), true);
            }
            metadata = known;
        }
        return known;
    }

    URI endpoint(String name, Function<AuthorizationServerMetadata, @Nullable URI> field) {
        return Optional.ofNullable(field.apply(metadata()))
                .orElseThrow(() -> new IssuerRefusal("The issuer has no " + name + " endpoint", true));
    }

    /** Asks the token endpoint. */
    AccessTokenResponse grant(OAuthClient client, AuthorizationGrant grant, Consumer<TokenRequest.Builder> details) {
        URI endpoint = endpoint("token", AuthorizationServerMetadata::getTokenEndpointURI);
        ClientID id = new ClientID(client.id());
        TokenRequest.Builder request = client.secret() == null
                ? new TokenRequest.Builder(endpoint, id, grant)
                : new TokenRequest.Builder(endpoint, proof(id, new Secret(client.secret())), grant);
        details.accept(request);
        return ask(request.build().toHTTPRequest(), AccessTokenResponse::parse);
    }

    private ClientAuthentication proof(ClientID id, Secret secret) {
        List<ClientAuthenticationMethod> methods = metadata().getTokenEndpointAuthMethods();
        return methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
                ? new ClientSecretBasic(id, secret)
                : new ClientSecretPost(id, secret);
    }

    /** Follows no redirect, since the request holds a secret. No failure quotes the reply, which may hold one too. */
    <T> T ask(HTTPRequest request, Reader<T> reader) {
        request.setConnectTimeout(CONNECT_MILLIS);
        request.setReadTimeout(READ_MILLIS);
        request.setFollowRedirects(false);
        request.setSSLSocketFactory(tls.getSocketFactory());
        try {
            HTTPResponse reply = request.send();
            if (reply.indicatesSuccess()) {
                return reader.read(reply);
            }
            ErrorObject error = ErrorObject.parse(reply);
            boolean definite = Set.of(400, 401, 403).contains(reply.getStatusCode())
                    && error.getCode() != null
                    && !error.getCode().matches("temporarily_unavailable|server_error|slow_down");
            throw definite ? new IssuerRefusal(error) : outage("answered " + reply.getStatusCode());
        } catch (IOException unreachable) {
            throw outage("cannot be reached: " + unreachable);
        } catch (com.nimbusds.oauth2.sdk.ParseException malformed) {
            throw outage("gave a malformed reply to " + request.getURL().getPath());
        }
    }

    private Problem outage(String how) {
        return Problem.unavailable("The issuer " + url + " " + how, null);
    }
}

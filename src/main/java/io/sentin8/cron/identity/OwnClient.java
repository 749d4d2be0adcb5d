package io.sentin8.cron.identity;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.client.ClientRegistrationRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.OAuthClient;
import io.sentin8.cron.settings.OAuthSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import net.minidev.json.JSONObject;
import org.jspecify.annotations.Nullable;

/** The client under which bearers are fetched: the configured one, or one that is registered once for all nodes. */
final class OwnClient {
    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('cron.oauth_client'), -2)";
    private static final String STORED = "select client_id, client_secret from cron.oauth_client where issuer = ?";
    private static final String STORE = """
            insert into cron.oauth_client (issuer, client_id, client_secret) values (?, ?, ?)
            on conflict (issuer) do update
            set client_id = excluded.client_id, client_secret = excluded.client_secret, created_at = now()""";

    private final OAuthSettings settings;
    private final Issuer issuer;
    private final Database database;
    private @Nullable OAuthClient client;
    private @Nullable OAuthClient registered;
    private Duration afterUnclearReply = Duration.ofSeconds(10);
    private long registerAt = System.nanoTime();

    OwnClient(OAuthSettings settings, Issuer issuer, Database database) {
        this.settings = settings;
        this.issuer = issuer;
        this.database = database;
        this.client = settings.client();
    }

    synchronized OAuthClient get() {
        if (client == null) {
            client = storedOrNew(null);
        }
        return client;
    }

    /** The issuer may have lost a registered client. A node registers once at most, so that none piles up there. */
    synchronized Optional<OAuthClient> insteadOf(OAuthClient refused) {
        if (settings.client() == null && refused.equals(client)) {
            client = storedOrNew(refused.equals(registered) ? null : refused);
        }
        return Optional.ofNullable(client).filter(other -> !other.equals(refused));
    }

    private OAuthClient storedOrNew(@Nullable OAuthClient unwanted) {
        issuer.metadata(); // before the transaction, which may stand idle for one request only
        return database.inTransaction(session -> {
            session.execute(LOCK);
            return session.first(
                            STORED,
                            row -> new OAuthClient(row.text("client_id"), row.text("client_secret")),
                            issuer.url().toString())
                    .filter(stored -> !stored.equals(unwanted))
                    .orElseGet(() -> {
                        registered =
                                registered == null ? register() : registered; // kept, in case it cannot be stored yet
                        OAuthClient made = registered;
                        session.execute(STORE, issuer.url().toString(), made.id(), made.secret());
                        return made;
                    });
        });
    }

    private OAuthClient register() {
        if (System.nanoTime() - registerAt < 0) {
            throw Problem.unavailable(
                    "The issuer gave no clear answer to the client's registration, which is tried again later", null);
        }
        ClientMetadata wanted = new ClientMetadata();
        wanted.setName("Sentin8 Cron callbacks");
        wanted.setGrantTypes(Set.of(GrantType.CLIENT_CREDENTIALS));
        wanted.setResponseTypes(Set.of());
        wanted.setTokenEndpointAuthMethod(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        ClientRegistrationRequest request = new ClientRegistrationRequest(
                issuer.endpoint("registration", AuthorizationServerMetadata::getRegistrationEndpointURI),
                wanted,
                settings.registrationToken() == null ? null : new BearerAccessToken(settings.registrationToken()));
        try {
            return issuer.ask(request.toHTTPRequest(), OwnClient::read);
        } catch (Problem unclear) {
            // The issuer may have made the client all the same, so each try may leave one behind.
            registerAt = System.nanoTime() + afterUnclearReply.toNanos();
            afterUnclearReply = afterUnclearReply.multipliedBy(2);
            throw unclear;
        } catch (IssuerRefusal refusal) {
            throw new IssuerRefusal(
                    refusal.getMessage() + " to the client's registration; check CRON_OAUTH_REGISTRATION_TOKEN", true);
        }
    }

    /** Only the two fields that matter, since a flaw in another would leave a client behind at every try. */
    private static OAuthClient read(HTTPResponse reply) throws com.nimbusds.oauth2.sdk.ParseException {
        JSONObject fields = reply.getBodyAsJSONObject();
        return new OAuthClient(
                JSONObjectUtils.getString(fields, "client_id"), JSONObjectUtils.getString(fields, "client_secret"));
    }
}

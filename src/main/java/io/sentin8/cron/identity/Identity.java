package io.sentin8.cron.identity;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.settings.StartupRefusal;
import java.util.Optional;

/** How a node knows its callers, and how owners know the node. Making one checks the keys and files that the settings name. */
public final class Identity {
    private final Settings settings;
    private final Optional<OwnIssuer> own;
    private final TokenVerifier verifier;

    public Identity(Settings settings) {
        this.settings = settings;
        own = Optional.ofNullable(settings.callers().signing()).map(OwnIssuer::new);
        verifier = new TokenVerifier(settings.callers(), settings.tls(), own);
        if (settings.devCallbackToken() != null && verifier.mightAccept(settings.devCallbackToken())) {
            throw new StartupRefusal(
                    "CRON_DEV_CALLBACK_TOKEN is a token for this service's own API; every owner that is called back could use it");
        }
    }

    /** Refuses what a node would refuse. */
    public static void check(Settings settings) {
        new Identity(settings).verifier();
    }

    public TokenVerifier verifier() {
        return verifier;
    }

    public Optional<OwnIssuer> own() {
        return own;
    }

    /** From the OAuth issuer if there is one, or else signed with the node's own key, or else the development token. */
    public BearerSource newBearerSource(Database database) {
        if (settings.oauth() != null) {
            return new IssuedBearers(new TokenService(settings.oauth(), settings.tls(), verifier, database));
        }
        return own.isPresent() ? new IssuedBearers(own.get()) : FixedBearer.of(settings.devCallbackToken());
    }
}

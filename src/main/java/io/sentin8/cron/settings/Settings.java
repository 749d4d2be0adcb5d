package io.sentin8.cron.settings;

import io.sentin8.cron.json.Formats;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Everything that a node is told at start. */
public record Settings(
        DatabaseLogin database,
        int poolSize,
        boolean ticker,
        Duration tick,
        Duration shutdown,
        Duration retention,
        TokenTrust trust,
        @Nullable Instant standingClock,
        @Nullable String devCallbackToken,
        SSLContext tls,
        @Nullable OAuthSettings oauth,
        @Nullable SignInSettings signIn,
        @Nullable KafkaSettings kafka) {
    /** Only {@code local --clock} sets it. */
    public static final String STANDING_CLOCK = "CRON_LOCAL_CLOCK";

    public static Settings from(SettingSource source) {
        Instant standingClock =
                source.text(STANDING_CLOCK).map(Formats::instant).orElse(null);
        SSLContext tls = Authorities.from(source);
        TokenTrust trust = TokenTrust.from(source, tls);
        return new Settings(
                DatabaseLogin.service(source),
                source.integer("CRON_DB_POOL_SIZE", 1, 200, 10),
                source.flag("CRON_TICKER", true) && standingClock == null,
                Duration.ofMillis(source.integer("CRON_TICK_MS", 100, 60_000, 1_000)),
                Duration.ofMillis(source.integer("CRON_SHUTDOWN_MS", 0, 3_600_000, 30_000)),
                Duration.ofDays(source.integer("CRON_RETENTION_DAYS", 1, 36_500, 30)),
                trust,
                standingClock,
                devCallbackToken(source, trust),
                tls,
                OAuthSettings.from(source),
                SignInSettings.from(source),
                KafkaSettings.from(source));
    }

    private static @Nullable String devCallbackToken(SettingSource source, TokenTrust trust) {
        String token = source.text("CRON_DEV_CALLBACK_TOKEN").orElse(null);
        if (token != null && !token.matches("[!-~]+")) {
            throw new StartupRefusal("CRON_DEV_CALLBACK_TOKEN must be printable ASCII without spaces");
        }
        if (token != null && trust.mightAccept(token)) {
            throw new StartupRefusal("CRON_DEV_CALLBACK_TOKEN is a token for this service's own API;"
                    + " every owner that is called back could use it");
        }
        return token;
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return "Settings[ticker=" + ticker + ", tick=" + tick + "]";
    }
}

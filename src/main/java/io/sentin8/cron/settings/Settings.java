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
        CallerSettings callers,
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
        CallerSettings callers = CallerSettings.from(source);
        return new Settings(
                DatabaseLogin.service(source),
                source.integer("CRON_DB_POOL_SIZE", 1, 200, 10),
                source.flag("CRON_TICKER", true) && standingClock == null,
                Duration.ofMillis(source.integer("CRON_TICK_MS", 100, 60_000, 1_000)),
                Duration.ofMillis(source.integer("CRON_SHUTDOWN_MS", 0, 3_600_000, 30_000)),
                Duration.ofDays(source.integer("CRON_RETENTION_DAYS", 1, 36_500, 30)),
                callers,
                standingClock,
                devCallbackToken(source),
                tls,
                OAuthSettings.from(source),
                SignInSettings.from(source, callers.issuer()),
                KafkaSettings.from(source));
    }

    private static @Nullable String devCallbackToken(SettingSource source) {
        String token = source.text("CRON_DEV_CALLBACK_TOKEN").orElse(null);
        if (token != null && !token.matches("[!-~]+")) {
            throw new StartupRefusal("CRON_DEV_CALLBACK_TOKEN must be printable ASCII without spaces");
        }

        return token;
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return "Settings[ticker=" + ticker + ", tick=" + tick + "]";
    }
}

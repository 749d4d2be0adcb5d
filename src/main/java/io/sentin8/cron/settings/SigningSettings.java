package io.sentin8.cron.settings;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The key set with which the service is its own issuer, under its public address. */
public record SigningSettings(Path file, URI publicUrl) {
    public static final String FILE = "CRON_SIGNING_KEY_FILE";

    public static @Nullable SigningSettings from(SettingSource source) {
        source.needs(FILE, SignInSettings.PUBLIC_URL);
        return source.text(FILE)
                .map(file -> new SigningSettings(
                        Path.of(file).toAbsolutePath(),
                        source.url(SignInSettings.PUBLIC_URL).orElseThrow()))
                .orElse(null);
    }
}

package io.sentin8.cron.settings;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Whose tokens are accepted, and where their grants come from. There is an issuer, a signing key, or both.
 *
 * @param rolesClaim the name or dotted path of the claim that holds grants
 */
public record CallerSettings(
        @Nullable IssuerSettings issuer,
        @Nullable SigningSettings signing,
        String rolesClaim,
        @Nullable Path grantsFile) {
    public static final String GRANTS_FILE = "CRON_GRANTS_FILE";
    public static final String DEFAULT_ROLES_CLAIM = "groups";

    static CallerSettings from(SettingSource source) {
        return new CallerSettings(
                IssuerSettings.from(source),
                SigningSettings.from(source),
                source.text("CRON_JWT_ROLES_CLAIM").orElse(DEFAULT_ROLES_CLAIM),
                source.text(GRANTS_FILE).map(Path::of).orElse(null));
    }
}

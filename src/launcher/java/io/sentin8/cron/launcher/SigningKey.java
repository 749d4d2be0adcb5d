package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jwt.JWTClaimsSet;
import io.sentin8.cron.identity.KeySet;
import io.sentin8.cron.identity.OwnIssuer;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.settings.CallerSettings;
import io.sentin8.cron.settings.IssuerSettings;
import io.sentin8.cron.settings.SigningSettings;
import io.sentin8.cron.settings.StartupRefusal;
import io.sentin8.cron.tenant.Grant;
import io.sentin8.cron.tenant.Role;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The key with which {@code local} issues its tokens. Its node is told only the public half. */
public final class SigningKey {
    private static final String FILE = "signing-key.json";
    private static final String ISSUER = "urn:sentin8:cron:local";

    private final KeySet keys;

    private SigningKey(KeySet keys) {
        this.keys = keys;
    }

    public static SigningKey loadOrCreate(DataFolder folder) throws IOException {
        if (folder.read(FILE).isEmpty()) {
            folder.write(FILE, KeySet.generate().privateJson());
        }
        return load(folder);
    }

    static SigningKey load(DataFolder folder) throws IOException {
        String json = folder.read(FILE)
                .orElseThrow(() -> new StartupRefusal("There is no signing key in " + folder.path() + "; set "
                        + SigningSettings.FILE + ", or run 'sentin8-cron local' first, with the same CRON_DATA_DIR"));
        try {
            return new SigningKey(KeySet.parse(json));
        } catch (InvalidValue damaged) {
            throw new StartupRefusal(folder.file(FILE) + " is damaged; delete it to have a new key made", damaged);
        }
    }

    /** The settings with which a node accepts this key's tokens. Base64 lets the key pass through a shell. */
    public Map<String, String> trustSettings() {
        return Map.of(
                IssuerSettings.ISSUER,
                ISSUER,
                IssuerSettings.AUDIENCES,
                OwnIssuer.API_AUDIENCE,
                IssuerSettings.KEY,
                Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(keys.publicJson().getBytes(UTF_8)));
    }

    public static JWTClaimsSet.Builder claims(
            String subject, List<Role> roles, List<String> environments, Duration life) {
        return claimsOfGrants(
                subject, roles.stream().map(role -> new Grant(role, null)).toList(), environments, life);
    }

    static JWTClaimsSet.Builder claimsOfGrants(
            String subject, List<Grant> grants, List<String> environments, Duration life) {
        return OwnIssuer.claims(ISSUER, OwnIssuer.API_AUDIENCE, subject, life)
                .claim(
                        CallerSettings.DEFAULT_ROLES_CLAIM,
                        grants.stream().map(Grant::toString).toList())
                .claim("envs", environments);
    }

    public String sign(JWTClaimsSet claims) {
        return keys.sign(claims);
    }
}

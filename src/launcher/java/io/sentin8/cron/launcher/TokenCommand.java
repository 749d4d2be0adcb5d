package io.sentin8.cron.launcher;

import com.nimbusds.jwt.JWTClaimsSet;
import io.sentin8.cron.identity.OwnIssuer;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.settings.SigningSettings;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Grant;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "token",
        description =
                "Prints a bearer token signed with CRON_SIGNING_KEY_FILE, or else with local's key in CRON_DATA_DIR.")
final class TokenCommand implements Callable<Integer> {
    private static final int MAX_HOURS = 24 * 366;

    @Option(
            names = "--role",
            required = true,
            split = ",",
            paramLabel = "GRANT",
            description =
                    "cron.read, cron.write, cron.admin, cron.platform or cron.worker; for one environment, as cron.write:prod. May repeat.")
    List<String> roles = new ArrayList<>();

    @Option(
            names = "--env",
            split = ",",
            paramLabel = "ENV",
            description = "An environment in which its bare roles hold. May repeat.")
    List<String> environments = new ArrayList<>();

    @Option(
            names = "--subject",
            paramLabel = "NAME",
            description = "The name for the audit journal. Default: ${DEFAULT-VALUE}.")
    String subject = "local-operator";

    @Option(names = "--hours", paramLabel = "N", description = "How long the token lasts. Default: ${DEFAULT-VALUE}.")
    int hours = 24;

    @Override
    public Integer call() throws IOException {
        if (hours < 1 || hours > MAX_HOURS) {
            throw new InvalidValue("--hours must be from 1 to " + MAX_HOURS);
        }
        List<Grant> granted = roles.stream().map(Grant::parse).toList();
        List<String> named = environments.stream()
                .map(name -> new Environment(name.strip()).id())
                .toList();
        JWTClaimsSet.Builder claims = SigningKey.claimsOfGrants(subject, granted, named, Duration.ofHours(hours));
        OwnIssuer own = Optional.ofNullable(SigningSettings.from(Main.ENVIRONMENT))
                .map(OwnIssuer::new)
                .orElse(null);
        System.out.println(
                own == null
                        ? SigningKey.load(DataFolder.from(Main.ENVIRONMENT)).sign(claims.build())
                        : own.keySet().sign(claims.issuer(own.url()).build()));
        return 0;
    }
}

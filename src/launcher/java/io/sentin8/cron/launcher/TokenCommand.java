package io.sentin8.cron.launcher;

import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Prints a bearer token signed with the key in CRON_DATA_DIR.")
final class TokenCommand implements Callable<Integer> {
    private static final int MAX_HOURS = 24 * 366;

    @Option(
            names = "--role",
            required = true,
            split = ",",
            paramLabel = "ROLE",
            description = "cron.read, cron.write, cron.admin, cron.platform or cron.worker. May repeat.")
    List<String> roles = new ArrayList<>();

    @Option(
            names = "--env",
            split = ",",
            paramLabel = "ENV",
            description = "An environment that the token may name. May repeat.")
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
        List<Role> granted = roles.stream().map(TokenCommand::role).toList();
        List<String> named = environments.stream()
                .map(name -> new Environment(name.strip()).id())
                .toList();
        SigningKey key = SigningKey.load(DataFolder.from(Main.ENVIRONMENT));
        System.out.println(key.sign(SigningKey.claims(subject, granted, named, Duration.ofHours(hours))
                .build()));
        return 0;
    }

    private static Role role(String text) {
        return Stream.of(Role.values())
                .filter(role -> role.claim().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> new InvalidValue(InvalidValue.quote(text) + " is not one of the roles "
                        + Stream.of(Role.values()).map(Role::claim).collect(Collectors.joining(", "))));
    }
}

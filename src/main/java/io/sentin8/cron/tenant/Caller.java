package io.sentin8.cron.tenant;

import io.sentin8.cron.problem.Problem;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Someone whose token has been verified. */
public record Caller(String name, Set<Role> roles, Set<String> environments) {
    public static Caller of(String name, Set<String> groups, Set<String> environments) {
        Set<Role> roles = Stream.of(Role.values())
                .filter(role -> groups.contains(role.claim()))
                .collect(Collectors.toUnmodifiableSet());
        return new Caller(name.replaceAll("[\\p{Cc}\\p{Cs}]", "\uFFFD"), roles, environments);
    }

    public boolean has(Role needed) {
        return roles.stream().anyMatch(role -> role.includes(needed));
    }

    public boolean mayName(Environment environment) {
        return roles.contains(Role.PLATFORM) || environments.contains(environment.id());
    }

    public void require(Role needed) {
        if (!has(needed)) {
            throw Problem.forbidden("This needs the role " + needed.claim() + " in the token's groups claim");
        }
    }
}

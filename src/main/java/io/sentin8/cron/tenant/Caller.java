package io.sentin8.cron.tenant;

import io.sentin8.cron.problem.Problem;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Someone whose token has been verified. A bare role among the grants holds in every environment if the bare
 * {@code cron.platform} is there too, and otherwise only for calls that name no environment.
 */
public record Caller(String name, Set<Grant> grants) {
    private static final Grant PLATFORM = new Grant(Role.PLATFORM, null);

    /** Gives each bare role in each of the environments that the token lists. */
    public static Caller of(String name, Set<Grant> granted, Set<Environment> listed) {
        boolean spread = !listed.isEmpty() && !granted.contains(PLATFORM);
        return new Caller(
                name.replaceAll("[\\p{Cc}\\p{Cs}]", "\uFFFD"),
                granted.stream()
                        .flatMap(grant -> spread && grant.environment() == null
                                ? listed.stream().map(environment -> new Grant(grant.role(), environment))
                                : Stream.of(grant))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    public boolean has(Role needed, Environment environment) {
        return grants.stream().anyMatch(grant -> grant.role().includes(needed) && covers(grant, environment));
    }

    /** In any environment, or in none. */
    public boolean has(Role needed) {
        return grants.stream().anyMatch(grant -> grant.role().includes(needed));
    }

    /** Whether it is the platform's operator in every environment. */
    public boolean isPlatform() {
        return grants.contains(PLATFORM);
    }

    public boolean mayName(Environment environment) {
        return grants.stream().anyMatch(grant -> covers(grant, environment));
    }

    /** Those in which a grant of its own lets it read. */
    public Stream<Environment> readable() {
        return grants.stream()
                .filter(grant -> grant.role().includes(Role.READ))
                .map(Grant::environment)
                .filter(Objects::nonNull)
                .distinct();
    }

    /** For a call that names no environment. */
    public void require(Role needed) {
        if (!has(needed)) {
            throw Problem.forbidden("This needs the role " + needed.claim());
        }
    }

    private boolean covers(Grant grant, Environment environment) {
        return grant.environment() == null ? isPlatform() : environment.equals(grant.environment());
    }
}

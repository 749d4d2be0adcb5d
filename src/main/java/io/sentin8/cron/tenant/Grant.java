package io.sentin8.cron.tenant;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.problem.InvalidValue;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A role in one environment, written {@code cron.write:prod}.
 *
 * @param environment null for a bare role, of which {@link Caller} says where it holds
 */
public record Grant(Role role, @Nullable Environment environment) {
    /** Whoever registers a target chooses whom its bearers are for, which reaches beyond any one environment. */
    public Grant {
        if (role == Role.PLATFORM && environment != null) {
            throw new InvalidValue(
                    "cron.platform holds in every environment; for one, grant cron.admin:" + environment);
        }
    }

    public static Grant parse(String text) {
        String[] parts = text.strip().split(":", 2);
        Role role = Stream.of(Role.values())
                .filter(known -> known.claim().equalsIgnoreCase(parts[0]))
                .findFirst()
                .orElseThrow(() -> new InvalidValue(InvalidValue.quote(parts[0]) + " is not one of the roles "
                        + Stream.of(Role.values()).map(Role::claim).collect(Collectors.joining(", "))));
        return new Grant(role, parts.length == 1 ? null : new Environment(parts[1]));
    }

    /** A claim holds other things too, such as groups that are no concern of ours. Those may differ from a role in letter case alone. */
    public static Optional<Grant> inClaim(String text) {
        try {
            return Optional.of(parse(text)).filter(grant -> grant.toString().equals(text));
        } catch (InvalidValue other) {
            return Optional.empty();
        }
    }

    @JsonValue
    @Override
    public String toString() {
        return environment == null ? role.claim() : role.claim() + ":" + environment;
    }
}

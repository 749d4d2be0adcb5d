package io.sentin8.cron.web;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Caller;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonString;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jspecify.annotations.Nullable;

/** Reads a caller out of a token whose signature, issuer, audience and expiry the server has verified. */
final class Claims {
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private Claims() {}

    static Caller caller(JsonWebToken token, Instant now) {
        // Payara does not look at "not before".
        Object notBefore = token.getClaim("nbf");
        long seconds = notBefore instanceof JsonNumber json
                ? json.longValue()
                : notBefore instanceof Number number ? number.longValue() : 0;
        if (seconds > now.plus(CLOCK_SKEW).getEpochSecond()) {
            throw Problem.unauthenticated();
        }
        return Caller.of(
                token.getName(), requireNonNullElse(token.getGroups(), Set.of()), texts(token.getClaim("envs")));
    }

    private static Set<String> texts(@Nullable Object claim) {
        return claim instanceof JsonArray list
                ? list.stream()
                        .flatMap(item -> item instanceof JsonString text ? Stream.of(text.getString()) : Stream.empty())
                        .collect(Collectors.toUnmodifiableSet())
                : Set.of();
    }
}

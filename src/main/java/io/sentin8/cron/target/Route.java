package io.sentin8.cron.target;

import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.identity.Audience;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Scope;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a call needs to know of the target that covers its URL.
 *
 * @param origin the scheme, host and port that it calls
 * @param interval the least time between calls; zero if there is no rate
 * @param hold null unless the target has {@code hold_when_down}
 */
public record Route(
        String target,
        String origin,
        Audience audience,
        int maxConcurrency,
        Duration interval,
        @Nullable CircuitBreaker hold) {
    /** Stands in for the target of URLs that have none. No call is made on it. */
    public static final Route NONE = new Route("", "", new Audience("", null), 10_000, Duration.ZERO, null);

    /** A URL in the environment whose targets may cover it. */
    public record Wanted(Environment environment, CallbackUrl url) {}

    private record Prefix(Wanted wanted, String address) {}

    private static final BatchQuery<Prefix> BY_ADDRESS = Environment.<Prefix>column(
                    prefix -> prefix.wanted().environment())
            .text("address", Prefix::address)
            .lookingUp("""
                    select *, coalesce(ceil(1e9 / rate_per_second), 0)::bigint as interval_nanos
                    from cron.target where env = new.env and address = new.address  limit 1""");

    /** The target with the longest prefix for each URL that has one. */
    public static Map<Wanted, Route> find(Scope scope, Set<Wanted> urls) {
        Map<CallbackUrl, List<String>> addresses = new HashMap<>();
        List<Prefix> longestFirst = new ArrayList<>();
        for (Wanted wanted : urls) {
            addresses
                    .computeIfAbsent(wanted.url(), CallbackUrl::prefixes)
                    .forEach(address -> longestFirst.add(new Prefix(wanted, address)));
        }
        Instant now = scope.now();
        Map<Wanted, Route> routes = new HashMap<>();
        BY_ADDRESS.forEach(
                longestFirst.size(),
                scope.sql(),
                longestFirst,
                (prefix, row) -> routes.computeIfAbsent(
                        prefix.wanted(), first -> from(row, first.url().origin(), now)));
        return routes;
    }

    public static Optional<Route> find(Tx tx, CallbackUrl url) {
        return find(tx, Set.of(new Wanted(tx.environment(), url))).values().stream()
                .findFirst();
    }

    /** When the next call may probe the target, if it is down. */
    public Optional<Instant> nextProbe() {
        return Optional.ofNullable(hold).map(CircuitBreaker::probeAt);
    }

    private static Route from(Row row, String origin, Instant now) {
        CircuitBreaker hold = row.flag("hold_when_down") ? CircuitBreaker.from(row) : null;
        Duration interval = Duration.ofNanos(row.bigint("interval_nanos"));
        return new Route(
                row.text("name"),
                origin,
                new Audience(row.text("audience"), row.textOrNull("scope")),
                row.integer("max_concurrency"),
                hold == null ? interval : Collections.max(List.of(interval, hold.pace(now))),
                hold);
    }
}

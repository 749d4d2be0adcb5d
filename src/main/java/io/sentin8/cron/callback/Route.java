package io.sentin8.cron.callback;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.identity.Audience;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a call needs to know of the target that covers its URL.
 *
 * @param interval the least time between calls; zero if there is no rate
 * @param hold null unless the target has {@code hold_when_down}
 */
public record Route(
        String target,
        Audience audience,
        int maxConcurrency,
        Duration interval,
        @Nullable Outage hold) {
    /** Stands in for the target of URLs that have none. No call is made on it. */
    public static final Route NONE = new Route("", new Audience("", null), 10_000, Duration.ZERO, null);

    private static final String BY_ADDRESS = """
            select target.* from unnest(?::text[]) wanted(address),
            lateral (select *, coalesce(ceil(1e9 / rate_per_second), 0)::bigint as interval_nanos
                     from cron.target
                     where address = wanted.address limit 1) target""";

    /** The target with the longest prefix for each URL that has one. */
    public static Map<CallbackUrl, Route> find(Tx tx, Set<CallbackUrl> urls) {
        Map<CallbackUrl, List<String>> prefixes =
                urls.stream().collect(Collectors.toMap(url -> url, CallbackUrl::prefixes));
        Set<String> wanted = prefixes.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        Map<String, Route> byAddress = tx
                .sql()
                .query(BY_ADDRESS, row -> Map.entry(row.text("address"), from(row, tx.now())), SqlArray.texts(wanted))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        Map<CallbackUrl, Route> routes = new HashMap<>();
        prefixes.forEach((url, candidates) -> candidates.stream()
                .map(byAddress::get)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(route -> routes.put(url, route)));
        return routes;
    }

    /** When the next call may probe the target, if it is down. */
    public Optional<Instant> nextProbe() {
        return Optional.ofNullable(hold).map(Outage::probeAt);
    }

    private static Route from(Row row, Instant now) {
        Outage hold = row.flag("hold_when_down") ? Outage.from(row) : null;
        Duration interval = Duration.ofNanos(row.bigint("interval_nanos"));
        return new Route(
                row.text("name"),
                new Audience(row.text("audience"), row.textOrNull("scope")),
                row.integer("max_concurrency"),
                hold == null ? interval : Collections.max(List.of(interval, hold.pace(now))),
                hold);
    }
}

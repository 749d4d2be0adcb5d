package io.sentin8.cron.callback;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.identity.Audience;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a call needs to know of the target that covers its URL.
 *
 * @param interval the least time between calls; zero if there is no rate
 */
public record Route(String target, Audience audience, int maxConcurrency, Duration interval) {
    /** Stands in for the target of URLs that have none. No call is made on it. */
    public static final Route NONE = new Route("", new Audience("", null), 10_000, Duration.ZERO);

    private static final String BY_ADDRESS = """
            select target.* from unnest(?::text[]) wanted(address),
            lateral (select name, address, audience, scope, max_concurrency, coalesce(ceil(1e9 / rate_per_second), 0)::bigint as interval_nanos
                     from cron.target
                     where address = wanted.address limit 1) target""";

    /** The target with the longest prefix for each URL that has one. */
    public static Map<CallbackUrl, Route> find(Tx tx, Set<CallbackUrl> urls) {
        Map<CallbackUrl, List<String>> prefixes =
                urls.stream().collect(Collectors.toMap(url -> url, CallbackUrl::prefixes));
        Set<String> wanted = prefixes.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        Map<String, Route> byAddress = tx
                .sql()
                .query(BY_ADDRESS, row -> Map.entry(row.text("address"), from(row)), SqlArray.texts(wanted))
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

    private static Route from(Row row) {
        return new Route(
                row.text("name"),
                new Audience(row.text("audience"), row.textOrNull("scope")),
                row.integer("max_concurrency"),
                Duration.ofNanos(row.bigint("interval_nanos")));
    }
}

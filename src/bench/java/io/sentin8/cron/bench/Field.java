package io.sentin8.cron.bench;

import io.sentin8.cron.json.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The contenders that the parts share. Each is started and warmed when a part first asks for it. */
final class Field {
    private static final String PEERS = System.getProperty("peers", Sizes.SHORT ? "db_scheduler" : ".*");
    private static final Duration WARM_UP = Duration.ofSeconds(Sizes.number("warm", 30, 16));
    private static final Duration WARM_UP_PERIOD = Duration.ofSeconds(2);

    private final Track track;
    private final Map<Distribution, Product> products = new HashMap<>();
    private final Map<Peer.Kind, Contender> peers = new EnumMap<>(Peer.Kind.class);

    Field(Track track) {
        this.track = track;
    }

    Product product() {
        return product(Distribution.CURRENT);
    }

    private Product product(Distribution distribution) {
        return products.computeIfAbsent(distribution, absent -> warmed(track.product(distribution, Map.of())));
    }

    /** The product, the baseline if there is one, and those peers that the property {@code peers} lets in. */
    List<Contender> withBaseline(Peer.Kind... kinds) {
        return of(Distribution.BASELINE.stream(), kinds);
    }

    /** The same, for work in which the short form has no time for the baseline. */
    List<Contender> withBaselineInFull(Peer.Kind... kinds) {
        return of(Distribution.BASELINE.stream().filter(baseline -> !Sizes.SHORT), kinds);
    }

    private List<Contender> of(Stream<Distribution> baseline, Peer.Kind... kinds) {
        return Stream.concat(
                        Stream.concat(Stream.of(Distribution.CURRENT), baseline).map(this::product),
                        Stream.of(kinds)
                                .filter(kind -> Words.of(kind).matches(PEERS))
                                .map(kind -> peers.computeIfAbsent(kind, absent -> warmed(track.peer(kind)))))
                .toList();
    }

    /** For a part that leaves the database unlike a usual one. The next part gets a new node. */
    void discardProduct() throws IOException {
        Product used = products.remove(Distribution.CURRENT);
        if (used != null) {
            used.close();
        }
    }

    /** A repeating load does most of it, since it is registered only once. */
    <C extends Contender> C warmed(C contender) {
        if (!WARM_UP.isZero()) {
            System.out.println("Warming up " + contender.name());
            Load load = track.start(contender, Load.repeating(Bursts.size(contender) / 2, WARM_UP_PERIOD, WARM_UP))
                    .load();
            Track.sleepUntil(load.endOf(load.slots()));
            contender.rest(load);
            burstUntilFlat(contender);
        }
        return contender;
    }

    /** Until two bursts in a row beat the best by 5% at most. The short form has time for one burst. */
    private void burstUntilFlat(Contender contender) {
        double best = 0;
        int flat = 0;
        do {
            double rate = track.run(contender, Load.atOnce(Bursts.size(contender)))
                    .tally()
                    .perSecond();
            System.out.printf("Warming up %s: %,.0f a second%n", contender.name(), rate);
            flat = rate > 1.05 * best ? 0 : flat + 1;
            best = Math.max(best, rate);
        } while (flat < 2 && !Sizes.SHORT);
    }
}

package io.sentin8.cron.bench;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** How fast due jobs that do nothing are finished: by the product's workers over HTTP, and by a peer in its process. */
final class Draining {
    private static final int JOBS = Sizes.number("jobs", 100_000, 50_000);
    private static final int PART = 10_000;

    private final Track track;
    private final Report report;

    Draining(Track track, Report report) {
        this.track = track;
        this.report = report;
    }

    void run(Field field) {
        List<Contender> contenders = field.withBaselineInFull(Peer.Kind.DB_SCHEDULER);
        contenders.forEach(warmUp -> drain(warmUp, JOBS / 3));
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            contenders.forEach(contender ->
                    report.add("Draining due jobs", row(contender), "Jobs finished a second", drain(contender, JOBS)));
        }
    }

    private static String row(Contender contender) {
        return contender instanceof Product product
                ? "%s, %d workers over HTTP, %s"
                        .formatted(
                                product.name(),
                                Worker.COUNT,
                                Worker.completesAsItLeases(product) ? "one call a batch" : "two calls a batch")
                : contender.name() + ", empty jobs in process";
    }

    private double drain(Contender contender, int count) {
        return count / (contender instanceof Product product ? overHttp(product, count) : inProcess(contender, count));
    }

    /** Answers the seconds from when the jobs are in the queue, as the peer's are in its table. */
    private double overHttp(Product product, int count) {
        Tally tally = track.receiver.expect(Load.empty(count).startingAt(Instant.now()));
        // In parts, because a one-shot may be a minute old at most.
        Parallel.forEach(
                IntStream.iterate(0, from -> from < count, from -> from + PART),
                from -> product.register(
                        tally.load(),
                        Product.MAIN_ENVIRONMENT,
                        IntStream.range(from, Math.min(count, from + PART)),
                        Map.of("run_at", Instant.now())));
        Track.waitUntil(
                Instant.now().plusSeconds(60),
                () -> product.database().number("select count(*) from cron.open_job where target like 'queue:%'")
                        == count);
        product.database().settle();
        Instant began = Instant.now();
        Worker.runAll(product, tally, 0, began.plusSeconds(120));
        return Track.secondsSince(began);
    }

    private double inProcess(Contender peer, int count) {
        Load load = track.start(peer, Load.empty(count)).load();
        Track.sleepUntil(load.due(0));
        while (!peer.hasRecorded(load)) {
            Track.sleepUntil(Instant.now().plusMillis(100));
        }
        double seconds = Track.secondsSince(load.due(0));
        peer.rest(load);
        return seconds;
    }
}

package io.sentin8.cron.bench;

import io.sentin8.cron.json.Json;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Workers that wait on a queue: how soon one has its job, and what waiting costs. */
final class WaitingWorkers {
    private static final int WAITING = 1_000;

    private final Track track;
    private final Report report;
    private final Product product;

    WaitingWorkers(Track track, Report report, Product product) {
        this.track = track;
        this.report = report;
        this.product = product;
    }

    void run() {
        IntStream.range(0, 4).forEach(warmUp -> wake(1_000));
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            report.add(
                    "Waiting workers",
                    "8, at 50 jobs a second",
                    Steady.P99,
                    wake(400).lateness(0.99));
        }
        idle();
    }

    private Tally wake(int count) {
        Tally tally = track.start(product, new Load(Load.EMPTY, count, 0, 8_000_000 / count, 0, 1, 1));
        Worker.runAll(product, tally, 2_000, tally.load().lastDue().plusSeconds(10));
        return tally;
    }

    /** Each worker asks again as soon as its wait of a minute ends, and the minute that is measured holds all of that. */
    private void idle() {
        AtomicBoolean wanted = new AtomicBoolean(true);
        for (int worker = 0; worker < WAITING; worker++) {
            keepWaiting("idle-" + worker % 100, wanted);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        Track.sleepUntil(Instant.now().plusSeconds(5));
        report.add(
                "Waiting workers",
                "1,000, on 100 empty queues",
                "% of a core",
                Track.percentOfACore(product, Duration.ofMinutes(1)));
        wanted.set(false);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void keepWaiting(String queue, AtomicBoolean wanted) {
        if (wanted.get()) {
            HttpRequest lease = product.request(
                    "POST",
                    "queues/" + queue + "/lease?",
                    Product.MAIN_ENVIRONMENT,
                    Json.bytes(Map.of("wait_ms", 60_000)));
            product.http
                    .sendAsync(lease, HttpResponse.BodyHandlers.discarding())
                    .thenRun(() -> keepWaiting(queue, wanted));
        }
    }
}

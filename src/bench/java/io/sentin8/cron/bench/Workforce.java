package io.sentin8.cron.bench;

import io.sentin8.cron.json.Json;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Queue workers: how fast they drain a queue, how soon a waiting one has its job, and what waiting costs. */
final class Workforce {
    static final String QUEUE = "work";

    private static final int JOBS = Integer.getInteger("jobs", 100_000);
    private static final int WORKERS = 8;
    private static final int WAITING = 1_000;
    private static final String DRAIN = "Draining due jobs";
    private static final String RATE = "Jobs finished a second";

    private final Track track;
    private final Report report;
    private final Product product;

    Workforce(Track track, Report report) {
        this.track = track;
        this.report = report;
        this.product = track.product;
    }

    void run(Races races) {
        List<Contender> field = races.field(Peer.Kind.DB_SCHEDULER);
        drain(JOBS / 3);
        for (int round = 0; round < Races.ROUNDS; round++) {
            report.add(DRAIN, product.name() + ", 8 workers over HTTP", RATE, drain(JOBS));
            field.stream()
                    .skip(1)
                    .forEach(peer -> report.add(DRAIN, peer.name() + ", empty jobs in process", RATE, runEmpty(peer)));
        }
        IntStream.range(0, 4).forEach(warmUp -> wake(1_000));
        for (int round = 0; round < Races.ROUNDS; round++) {
            report.add(
                    "Waiting workers",
                    "8, at 50 jobs a second",
                    Races.P99,
                    wake(400).lateness(0.99));
        }
        idle();
    }

    /** The clock starts once the jobs are in the queue, as the peer's are in its table. */
    private double drain(int count) {
        Tally tally = track.receiver.expect(Load.empty(count).startingAt(Instant.now()));
        Load load = tally.load();
        // In parts, because a one-shot may be a minute old at most.
        for (int from = 0; from < count; from += 10_000) {
            product.register(
                    load,
                    Product.MAIN_ENVIRONMENT,
                    IntStream.range(from, Math.min(count, from + 10_000)),
                    Map.of("run_at", Instant.now()));
        }
        Track.waitUntil(
                Instant.now().plusSeconds(60),
                () -> track.sql(product, "select count(*) from cron.open_job where target like 'queue:%'")
                        .equals(String.valueOf(count)));
        track.settle(product);
        Instant began = Instant.now();
        work(tally, 0, began.plusSeconds(120));
        return count / Track.secondsSince(began);
    }

    private double runEmpty(Contender peer) {
        Load load = track.start(peer, Load.empty(JOBS)).load();
        Track.sleepUntil(load.due(0));
        while (track.sql(peer, peer.unrecorded(load)).equals("t")) {
            Track.sleepUntil(Instant.now().plusMillis(100));
        }
        double rate = JOBS / Track.secondsSince(load.due(0));
        peer.rest();
        return rate;
    }

    private Tally wake(int count) {
        Tally tally = track.start(product, new Load(Load.EMPTY, count, 0, 8_000_000 / count, 0, 1, 1));
        work(tally, 2_000, tally.load().lastDue().plusSeconds(10));
        return tally;
    }

    /** Fails the run if a job is lost, early or leased twice. */
    private void work(Tally tally, int waitMillis, Instant limit) {
        ExecutorService threads = Executors.newFixedThreadPool(WORKERS);
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> {
                            while (tally.lost() > 0 && Instant.now().isBefore(limit)) {
                                leaseAndComplete(tally, waitMillis);
                            }
                        },
                        threads))
                .limit(WORKERS)
                .toList()
                .forEach(CompletableFuture::join);
        threads.shutdown();
        track.check(product, tally);
    }

    private void leaseAndComplete(Tally tally, int waitMillis) {
        String reply = post("lease", Map.of("max", 250, "wait_ms", waitMillis));
        Instant now = Instant.now();
        List<Map<String, String>> done = new ArrayList<>();
        for (JsonNode job : Json.read(reply, JsonNode.class).path("items")) {
            String name = job.path("schedule_name").asString();
            tally.add(
                    Integer.parseInt(name.substring(name.indexOf('.') + 1)),
                    Instant.parse(job.path("scheduled_for").asString()),
                    now);
            done.add(Map.of(
                    "id",
                    job.path("id").asString(),
                    "lease_token",
                    job.path("lease_token").asString()));
        }
        if (!done.isEmpty()) {
            post("complete", Map.of("jobs", done));
        }
    }

    private String post(String action, Map<String, Object> body) {
        return product.call("POST", "queues/" + QUEUE + "/" + action + "?", Product.MAIN_ENVIRONMENT, body);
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
                track.percentOfACore(Duration.ofMinutes(1)));
        wanted.set(false);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void keepWaiting(String queue, AtomicBoolean wanted) {
        if (wanted.get()) {
            HttpRequest lease = product.request(
                    "POST", "queues/" + queue + "/lease?", Product.MAIN_ENVIRONMENT, Map.of("wait_ms", 60_000));
            product.http
                    .sendAsync(lease, HttpResponse.BodyHandlers.discarding())
                    .thenRun(() -> keepWaiting(queue, wanted));
        }
    }
}

package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.patiently;

import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Measures how a cluster of three rides out restarts and deaths, and how it scales. The method is in docs/reliability.md. */
final class Recovery {
    private static final Duration PERIOD = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final MoodyOwner owner;

    private Recovery(Cluster cluster, MoodyOwner owner) {
        this.cluster = cluster;
        this.owner = owner;
    }

    public static void main(String[] none) throws IOException, SQLException, InterruptedException {
        Cluster cluster = new Cluster();
        try (MoodyOwner owner = new MoodyOwner()) {
            cluster.start("");
            Recovery recovery = new Recovery(cluster, owner);
            recovery.underSteadyLoad();
            recovery.scaleOut();
        } finally {
            cluster.stop();
        }
        System.exit(0);
    }

    /** 100 slots a second, spread evenly by their jitter. Each call takes 200 ms, so some are always under way. */
    private void underSteadyLoad() throws IOException, SQLException {
        register(
                "steady",
                200,
                500,
                "'interval_ms': %d, 'jitter_ms': %1$d, 'timeout_ms': 2000, 'retry_base_ms': 100"
                        .formatted(PERIOD.toMillis()));
        Cluster.sleep(PERIOD.multipliedBy(3));

        Instant began = Instant.now();
        for (Member member : cluster.members) {
            member.restart();
            member.awaitServing();
        }
        List<Delivery> calls = since(began);
        System.out.printf(
                "Rolling restart: %,d calls, %d repeated, %s slots skipped%n",
                calls.size(),
                calls.size() - calls.stream().map(Delivery::key).distinct().count(),
                ask("select coalesce(sum(skipped_count), 0) from cron.ended_job where scheduled_for > '" + began
                        + "'"));

        for (Member member : cluster.members) {
            reportLatestStart("A node is killed", member::kill);
            member.awaitServing();
        }
        for (Member member : cluster.members) {
            reportLatestStart("A node's connections go silent", member.link::stall);
            member.link.cut();
        }
        for (int seconds : List.of(1, 10, 25)) {
            cluster.crashDatabase(Duration.ofSeconds(seconds));
            Instant back = Instant.now();
            Cluster.sleep(PERIOD.multipliedBy(2));
            Instant first = since(back).stream()
                    .map(Delivery::arrived)
                    .min(Instant::compareTo)
                    .orElseThrow();
            System.out.printf(
                    "The database is away for %d s: the first call comes %d ms after its return%n",
                    seconds, Duration.between(back, first).toMillis());
        }
        for (int round = 0; round < 3; round++) {
            Cluster.sleep(PERIOD.multipliedBy(2));
            System.out.printf(
                    "A failover: the first call comes %d ms after the order to promote%n",
                    cluster.failOver(owner).toMillis());
        }
        ask("update cron.schedule_state set due_at = null, next_slot = null returning id");
    }

    private void reportLatestStart(String event, Runnable fault) throws IOException, SQLException {
        Cluster.sleep(PERIOD.multipliedBy(2));
        Instant began = Instant.now();
        fault.run();
        Cluster.sleep(PERIOD.multipliedBy(2));
        // A schedule's delay is the same for every slot, so its least is taken for the jitter.
        Map<UUID, Long> jitter =
                owner.log.stream().collect(Collectors.toMap(Delivery::schedule, Recovery::delayMillis, Math::min));
        long latest = since(began).stream()
                .filter(call -> call.attempt() == 1)
                .mapToLong(call -> delayMillis(call) - jitter.get(call.schedule()))
                .max()
                .orElseThrow();
        System.out.printf(
                "%s: the latest first attempt is %,d ms late; %s slots missed%n",
                event,
                latest,
                ask("select count(*) from cron.ended_job where reason = 'missed' and scheduled_for > '" + began + "'"));
    }

    private static long delayMillis(Delivery call) {
        return Duration.between(call.slot(), call.arrived()).toMillis();
    }

    /** An owner that takes 200 ms and 20 calls from each node at once. */
    private void scaleOut() throws IOException, InterruptedException {
        double three = drain("three", 3_000);
        cluster.members.remove(2).retire();
        cluster.members.remove(1).retire();
        double one = drain("one", 1_000);
        System.out.printf(
                "Slow owner: one node %.0f calls a second, three %.0f, %.2f times as many%n", one, three, three / one);
    }

    private double drain(String environment, int count) {
        Instant due = Instant.now().plusSeconds(10);
        register(environment, 20, count, "'run_at': '" + due + "'");
        List<Delivery> calls = patiently()
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> since(due), all -> all.size() >= count);
        return count
                * 1e3
                / Duration.between(
                                due,
                                calls.stream()
                                        .map(Delivery::ended)
                                        .max(Instant::compareTo)
                                        .orElseThrow())
                        .toMillis();
    }

    private void register(String environment, int concurrency, int count, String members) {
        Client api = cluster.client(environment);
        api.send(
                        "PUT",
                        "targets/owner",
                        "{'url_prefix': '%s', 'max_concurrency': %d}".formatted(owner.url(), concurrency))
                .expect(201);
        for (int first = 0; first < count; first += 500) {
            api.post(
                            "schedules/batch",
                            IntStream.range(first, first + 500)
                                    .mapToObj(index -> "{'name': 'slow-%d', 'target_config': {'base_url': '%s'}, %s}"
                                            .formatted(index, owner.url() + MoodyOwner.SLOW, members))
                                    .collect(Collectors.joining(",", "{'schedules': [", "]}")))
                    .expect(200);
        }
    }

    private List<Delivery> since(Instant time) {
        return owner.log.stream().filter(call -> !call.arrived().isBefore(time)).toList();
    }

    private String ask(String sql) throws IOException, SQLException {
        try (Connection connection = cluster.superuser()) {
            return TestDatabase.column(connection, sql).get(0);
        }
    }
}

package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Three real nodes under load and faults. The seed picks the schedules, the changes and the faults; timing is the machine's. */
class FaultRunIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int FAULTS = Integer.getInteger("faults", Fault.values().length);
    private static final int FIRES = Integer.getInteger("fires", 2_000);
    private static final int SCHEDULES = Integer.getInteger("schedules", 150);

    /** Has the nodes take locks that lock nothing, to show what the checker then finds. */
    private static final String WITHOUT_LOCKS = """
            create function public.pg_try_advisory_xact_lock(bigint) returns boolean language sql as 'select true';
            create function public.pg_advisory_xact_lock(bigint) returns boolean language sql as 'select true';
            alter role cron_service set search_path = public, pg_catalog""";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Random random = new Random(SEED);
    private Cluster cluster;

    @AfterEach
    void stop() throws IOException, InterruptedException {
        threads.shutdownNow();
        cluster.stop();
    }

    @Test
    @Timeout(value = 3, unit = TimeUnit.HOURS)
    void theOwnersLogTheHistoryAndTheFeedAgreeWithEveryPromise() throws IOException, SQLException {
        cluster = new Cluster();
        cluster.start(Boolean.getBoolean("withoutLocks") ? WITHOUT_LOCKS : "");
        try (MoodyOwner owner = new MoodyOwner()) {
            List<Workload> workloads = IntStream.range(0, 3)
                    .mapToObj(index -> new Workload("load-" + index, cluster, owner, random.nextLong(), SCHEDULES / 3))
                    .toList();
            AtomicBoolean changing = new AtomicBoolean(true);
            AtomicBoolean running = new AtomicBoolean(true);
            CompletableFuture<?> operators =
                    repeat(workloads, changing, Duration.ofMillis(100), Workload::changeSomething);
            CompletableFuture<?> others = CompletableFuture.allOf(
                    repeat(workloads, running, Duration.ofMillis(100), Workload::work),
                    repeat(workloads, running, Duration.ofMillis(400), Workload::readFeed));

            Map<Fault, Integer> injected = injectFaults(owner);
            changing.set(false);
            cluster.members.forEach(member -> member.link.cut()); // so that no stalled connection is left to wait out
            operators.join();
            workloads.parallelStream().forEach(Workload::windDown);
            awaitCalm();
            running.set(false);
            others.join();
            workloads.forEach(
                    workload -> patiently().atMost(Duration.ofMinutes(10)).until(() -> !workload.readFeed()));

            Evidence evidence = Evidence.gather(cluster, owner, workloads);
            System.out.printf(
                    "Seed %d, faults %s, %,d deliveries, %,d changes, %,d events, jobs %s%n",
                    SEED,
                    injected,
                    evidence.deliveries().size(),
                    workloads.stream()
                            .mapToInt(workload -> workload.changes.get())
                            .sum(),
                    evidence.events().size(),
                    evidence.history().stream()
                            .collect(Collectors.groupingBy(
                                    Evidence.Entry::status, Collectors.summingLong(Evidence.Entry::slots))));
            assertThat(Checker.violations(evidence)).isEmpty();
            assertThat(workloads)
                    .flatMap(workload -> workload.serverErrors)
                    .as("requests that got a 500")
                    .isEmpty();
            assertThatTheCheckerCanFail(evidence);
        }
    }

    private CompletableFuture<?> repeat(
            List<Workload> workloads, AtomicBoolean wanted, Duration pause, Consumer<Workload> step) {
        return CompletableFuture.allOf(workloads.stream()
                .map(workload -> CompletableFuture.runAsync(
                        () -> {
                            while (wanted.get() && !threads.isShutdown()) {
                                step.accept(workload);
                                Cluster.sleep(pause);
                            }
                        },
                        threads))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Each kind comes once in every round, in the seed's order. The faults are spread over the fires. */
    private Map<Fault, Integer> injectFaults(MoodyOwner owner) throws IOException, SQLException {
        Map<Fault, Integer> injected = new EnumMap<>(Fault.class);
        List<Fault> round = new ArrayList<>(List.of(Fault.values()));
        for (int count = 0; count < FAULTS; count++) {
            if (count % round.size() == 0) {
                Collections.shuffle(round, random);
            }
            Fault fault = round.get(count % round.size());
            System.out.println(Instant.now() + " " + fault + " after " + owner.log.size() + " deliveries");
            fault.inject(cluster, owner, random);
            injected.merge(fault, 1, Integer::sum);
            long share = (count + 1L) * FIRES / FAULTS;
            Cluster.sleep(Duration.ofMillis(random.nextInt(1_000)));
            patiently()
                    .atMost(Duration.ofMinutes(5))
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> owner.log.size() >= share);
        }
        return injected;
    }

    /** What is still open after this is the checker's to report. */
    private void awaitCalm() throws IOException, SQLException {
        String busy =
                "select exists (select from cron.open_job) or exists (select from cron.schedule_state where next_slot is not null)";
        try (Connection connection = cluster.superuser()) {
            for (int second = 0;
                    second < 180 && TestDatabase.column(connection, busy).contains("t");
                    second++) {
                Cluster.sleep(Duration.ofSeconds(1));
            }
        }
    }

    private static void assertThatTheCheckerCanFail(Evidence real) {
        Delivery call =
                real.deliveries().stream().filter(Delivery::ofSlot).findFirst().orElseThrow();
        Delivery early = new Delivery(
                call.schedule(),
                call.job(),
                call.attempt(),
                "another",
                true,
                call.slot(),
                call.slot().minusMillis(1),
                call.ended(),
                Delivery.Answer.SUCCESS);
        Evidence forged = new Evidence(
                Stream.concat(real.deliveries().stream().limit(1), Stream.of(call, early))
                        .toList(),
                real.history().stream()
                        .filter(entry -> !entry.schedule().equals(call.schedule())
                                || !entry.lastSlot().equals(call.slot()))
                        .toList(),
                real.events().stream()
                        .filter(event -> !event.type().matches("schedule:(completed|paused)"))
                        .toList(),
                real.versions().keySet().stream()
                        .map(id -> new Workload.Stop(id, Instant.MIN, Instant.MAX))
                        .toList(),
                real.versions());
        assertThat(Checker.violations(forged))
                .containsKeys(
                        "early",
                        "two keys for a slot",
                        "attempt sent twice",
                        "slot vanished",
                        "call that the history lacks",
                        "completed without a call",
                        "started while stopped",
                        "job without its events",
                        "change without its event");
    }
}

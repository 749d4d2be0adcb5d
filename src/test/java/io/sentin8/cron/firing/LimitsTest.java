package io.sentin8.cron.firing;

import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.identity.Audience;
import io.sentin8.cron.identity.FixedBearer;
import io.sentin8.cron.target.Route;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LimitsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aFullTargetHoldsItsOwnJobsAndNoOthers() {
        rig.target(rig.access, "owner", "'url_prefix': '" + rig.owner.url() + "', 'max_concurrency': 3");
        rig.createMany(rig.access, 10, EVERY_MINUTE);
        CompletableFuture<Integer> answer = rig.owner.hangs();
        try (Owner other = new Owner()) {
            rig.target(rig.access, "other", "'url_prefix': '" + other.url() + "'");
            rig.setTime("10:01:00");
            rig.startTicker();
            rig.owner.awaitCalls(3);

            rig.create("'run_at': '2100-01-04T10:01:00Z', 'target_config': {'base_url': '" + other.url() + "'}");
            patiently().until(() -> rig.jobs("status=completed").size() == 1);
        }
        assertThat(rig.jobs("status=running")).hasSize(3);
        assertThat(rig.jobs("status=pending")).hasSize(7);

        answer.complete(200);
        patiently().until(() -> rig.jobs("status=completed").size() == 11);
        assertThat(rig.owner.calls()).hasSize(10);
    }

    @Test
    void aQuickTargetThatStallsNeverGetsMoreThanItsConcurrencyAndNoAttemptIsLost() {
        rig.target(rig.access, "owner", "'url_prefix': '" + rig.owner.url() + "', 'max_concurrency': 4");
        rig.createMany(rig.access, 600, EVERY_MINUTE + ", 'max_retries': 0");
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        AtomicInteger arrived = new AtomicInteger();
        rig.owner.behaves(
                exchange -> Owner.reply(exchange, arrived.incrementAndGet() <= 300 ? 200 : answer.join(), ""));
        rig.setTime("10:01:00");
        rig.startTicker();

        rig.owner.awaitCalls(304);
        patiently().until(() -> rig.jobs("status=running").size() == 4);
        assertThat(rig.owner.calls()).hasSize(304);
        answer.complete(200);

        assertThat(rig.owner.awaitCalls(600))
                .extracting(call -> call.header("Cron-Attempt"))
                .hasSize(600)
                .containsOnly("1");
    }

    @Test
    void oneEnvironmentCannotTakeAllOfANode() {
        Permits permits = new Permits(FixedBearer.of(null), () -> {});
        Instant now = Rig.time("10:00:00");
        Function<String, Route> target =
                name -> new Route(name, "http://" + name, new Audience("", null), 10_000, Duration.ZERO, null);

        long taken = IntStream.range(0, 100)
                .filter(index -> permits.take(new Environment("greedy"), target.apply("t" + index), 1 << 20, now)
                        .isPresent())
                .count();

        assertThat(taken).isEqualTo(32);
        assertThat(permits.take(new Environment("other"), target.apply("t"), 1 << 20, now))
                .isPresent();
    }

    @Test
    void oneHostCannotTakeAllOfANodeForManyEnvironments() {
        Permits permits = new Permits(FixedBearer.of(null), () -> {});
        Instant now = Rig.time("10:00:00");
        Function<String, Route> on = host -> new Route("owner", host, new Audience("", null), 64, Duration.ZERO, null);

        List<Permits.Permit> taken = IntStream.range(0, 12_000)
                .mapToObj(index -> permits.take(new Environment("tenant-" + index), on.apply("http://shared"), 0, now))
                .flatMap(Optional::stream)
                .toList();

        assertThat(taken).hasSize(7_500);
        assertThat(permits.take(new Environment("quiet"), on.apply("http://other"), 0, now))
                .isPresent();
        taken.get(0).giveBack();
        assertThat(permits.take(new Environment("late"), on.apply("http://shared"), 0, now))
                .isPresent();
    }

    @Test
    void oneEnvironmentCannotTakeAllOfAHostThatItShares() {
        Permits permits = new Permits(FixedBearer.of(null), () -> {});
        Instant now = Rig.time("10:00:00");
        Function<String, Route> target =
                name -> new Route(name, "http://gateway", new Audience("", null), 64, Duration.ZERO, null);

        long taken = IntStream.range(0, 12_000)
                .filter(index -> permits.take(new Environment("greedy"), target.apply("t" + index), 0, now)
                        .isPresent())
                .count();

        assertThat(taken).isEqualTo(5_000);
        assertThat(permits.take(new Environment("quiet"), target.apply("t"), 0, now))
                .isPresent();
    }

    @Test
    void theTickWaitsOnlyForAHostThatWorksOffItsBacklog() {
        HostQueue<String> host = new HostQueue<>();
        long window = Tuning.PERMIT_WINDOW.toNanos();
        Collections.nCopies(Tuning.BATCH + 1, "a call").forEach(host::add);

        host.tryToCall(0);
        assertThat(host.isWorkingOffABacklog()).as("at first").isTrue();

        host.tryToCall(window);
        host.tryToCall(2 * window);
        assertThat(host.isWorkingOffABacklog()).as("while it hangs").isFalse();

        for (int answered = 0; answered < Tuning.BUSY_HOST; answered++) {
            host.callEnded();
            host.tryToCall(2 * window);
        }
        host.tryToCall(3 * window);
        assertThat(host.isWorkingOffABacklog()).as("once it answers").isTrue();
    }

    @Test
    void aRateSpacesCallsOut() {
        rig.target(rig.access, "owner", "'url_prefix': '" + rig.owner.url() + "', 'rate_per_second': 2");
        rig.createMany(rig.access, 5, EVERY_MINUTE);

        List<Integer> calls = Stream.of("10:01:00", "10:01:00.4", "10:01:00.5", "10:01:01", "10:01:30")
                .map(time -> {
                    rig.tickAt(time);
                    return rig.owner.calls().size();
                })
                .toList();

        assertThat(calls).containsExactly(1, 1, 2, 3, 4);
    }

    @Test
    void largeBodiesAreBoundedByBytes() {
        for (int index = 0; index < 20; index++) {
            rig.create(EVERY_MINUTE + ", 'payload': '" + "x".repeat(1_048_000) + "'");
        }

        Rig.HeldCall calls = rig.holdCallAt("10:01:00");
        assertThat(rig.jobs("status=running").size()).isLessThanOrEqualTo(16);
        calls.finish(200);

        assertThat(rig.jobs("status=completed")).hasSize(20);
    }

    @Test
    void manyTargetsOnOneHostOpenConnectionsAtABoundedPaceAndOnlyWhileItIsSlow() {
        HostQueue<String> host = new HostQueue<>();
        long window = Tuning.PERMIT_WINDOW.toNanos();
        LongUnaryOperator calls = nanos -> Stream.generate(() -> host.tryToCall(nanos))
                .takeWhile(may -> may)
                .count();
        assertThat(List.of(calls.applyAsLong(0), calls.applyAsLong(window - 1), calls.applyAsLong(window)))
                .containsExactly(200L, 0L, 200L);

        for (int answered = 0; answered < 2_000; answered++) {
            host.callEnded();
            assertThat(host.tryToCall(window)).isTrue();
        }

        assertThat(calls.applyAsLong(2 * window)).isZero();
    }

    @Test
    void anOverloadedHostGetsFewMoreCallsAndASlowOneAsManyAsItTakes() {
        assertThat(callsAfterTwoSeconds(calls -> Math.min(calls, 400))).isLessThan(1_500);
        assertThat(callsAfterTwoSeconds(calls -> calls / 4)).isGreaterThan(7_000);
    }

    /** With a backlog that never ends, and so many answers in each window. */
    private static int callsAfterTwoSeconds(IntUnaryOperator answers) {
        HostQueue<String> host = new HostQueue<>();
        int calls = 0;
        for (long nanos = 0; nanos < TimeUnit.SECONDS.toNanos(2); nanos += Tuning.PERMIT_WINDOW.toNanos()) {
            while (host.tryToCall(nanos)) {
                calls++;
            }
            for (int answered = answers.applyAsInt(calls); answered > 0; answered--) {
                host.callEnded();
                host.tryToCall(nanos);
            }
        }
        return calls;
    }

    @Test
    void everyCallOfManyTargetsOnOneHostArrivesAtItsFirstAttempt() {
        for (int index = 0; index < 30; index++) {
            Access tenant = new Access(Rig.OPERATOR, new Environment("tenant-" + index));
            rig.target(tenant, "owner", "'url_prefix': '" + rig.owner.url() + "'");
            rig.createMany(tenant, 50, EVERY_MINUTE);
        }

        rig.tickAt("10:01:00");

        assertThat(rig.owner.calls())
                .extracting(call -> call.header("Cron-Attempt"))
                .hasSize(1_500)
                .containsOnly("1");
    }
}

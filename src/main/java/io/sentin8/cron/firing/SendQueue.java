package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.callback.CallbackClient;
import io.sentin8.cron.callback.Outcome;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Step 4: holds attempts whose start has committed until their due time, and until their target and its host have a call to spare.
 * Neither wait is long. It then has the {@link CallbackClient} make each call, and puts its outcome among the
 * {@link Results}.
 */
final class SendQueue {
    /** Cheaper than being woken for each call that ends. */
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    private static final Duration IDLE = Duration.ofSeconds(1);

    final Loop loop = new Loop("sender", this::step);
    private final CallbackClient client;
    private final InstantSource clock;
    private final Results results;
    private final Recorder recorder;
    private final Map<Permits.TargetLimit, PriorityQueue<StartedAttempt>> byTarget = new HashMap<>();

    private final Map<String, HostQueue<StartedAttempt>> byHost = new HashMap<>();
    private boolean waitsForHosts;
    private volatile boolean behind;

    private record Call(StartedAttempt attempt, HostQueue<StartedAttempt> host) {}

    SendQueue(CallbackClient client, InstantSource clock, Results results, Recorder recorder) {
        this.client = client;
        this.clock = clock;
        this.results = results;
        this.recorder = recorder;
    }

    /** Sends those that can leave at once. */
    synchronized void add(List<StartedAttempt> attempts) {
        results.expect(attempts);
        for (StartedAttempt attempt : attempts) {
            byTarget.computeIfAbsent(
                            attempt.permit().limit(),
                            first -> new PriorityQueue<>(
                                    (one, other) -> Long.signum(one.notBefore() - other.notBefore())))
                    .add(attempt);
        }
        step();
        if (!byTarget.isEmpty() || waitsForHosts) {
            loop.wake();
        }
    }

    /** Sends what can leave, and answers how long to sleep. */
    synchronized Duration step() {
        long now = System.nanoTime();
        long sleep = IDLE.toNanos();
        for (Queue<StartedAttempt> line : byTarget.values()) {
            sleep = Math.min(sleep, passToHosts(line, now));
        }
        byTarget.values().removeIf(Queue::isEmpty);
        List<Call> leaving = new ArrayList<>();
        waitsForHosts = false;
        boolean backlog = false;
        for (Iterator<HostQueue<StartedAttempt>> hosts = byHost.values().iterator(); hosts.hasNext(); ) {
            HostQueue<StartedAttempt> host = hosts.next();
            takeLeaving(host, now, leaving);
            waitsForHosts |= host.peek() != null;
            backlog |= host.isWorkingOffABacklog();
            if (host.isIdle()) {
                hosts.remove();
            }
        }
        behind = backlog;
        sleep = waitsForHosts ? Math.min(sleep, LOOK_AGAIN_NANOS) : sleep;
        try {
            client.send(leaving, call -> call.attempt().callback(), this::ended);
        } catch (RuntimeException | Error failure) {
            leaving.forEach(call -> ended(call, new Outcome.Unsent()));
            throw failure;
        }
        return Duration.ofNanos(sleep - (System.nanoTime() - now));
    }

    /** Whether starting more would only make them wait for a host, which will not last. */
    boolean isBehind() {
        return behind;
    }

    /** Answers how long until the next may go. */
    private long passToHosts(Queue<StartedAttempt> line, long now) {
        while (!line.isEmpty()) {
            long waited = now - line.element().notBefore();
            if (waited < 0) {
                return -waited;
            }
            if (line.element().permit().tryToSend()) {
                StartedAttempt attempt = line.remove();
                byHost.computeIfAbsent(attempt.route().origin(), first -> new HostQueue<>())
                        .add(attempt);
            } else if (line.element().hasWaitedTooLong(now)) {
                ended(line.remove(), new Outcome.Unsent());
            } else {
                return LOOK_AGAIN_NANOS;
            }
        }
        return Long.MAX_VALUE;
    }

    private void takeLeaving(HostQueue<StartedAttempt> host, long now, List<Call> leaving) {
        for (StartedAttempt first = host.peek(); first != null; first = host.peek()) {
            if (host.tryToCall(now)) {
                leaving.add(new Call(host.remove(), host));
            } else if (first.hasWaitedTooLong(now)) {
                ended(host.remove(), new Outcome.Unsent());
            } else {
                return;
            }
        }
    }

    private void ended(Call call, Outcome outcome) {
        if (ended(call.attempt(), outcome)) {
            call.host().callEnded();
        }
    }

    /** Only the first outcome of an attempt counts. Answers whether this was it. */
    private boolean ended(StartedAttempt attempt, Outcome outcome) {
        boolean first = attempt.permit().giveBack();
        if (first && results.add(attempt.result(outcome, clock.instant()))) {
            recorder.wake();
        }
        return first;
    }
}

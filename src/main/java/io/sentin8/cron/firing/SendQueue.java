package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.callback.CallbackClient;
import io.sentin8.cron.callback.Outcome;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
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

    private final Map<String, HostQueue> byHost = new HashMap<>();
    private volatile int waitingForHosts;

    private record Call(StartedAttempt attempt, HostQueue host) {}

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
        if (!byTarget.isEmpty() || waitingForHosts > 0) {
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
        byHost.values().forEach(host -> takeLeaving(host, now, leaving));
        byHost.values().removeIf(HostQueue::isIdle);
        waitingForHosts = byHost.values().stream().mapToInt(HostQueue::waiting).sum();
        sleep = waitingForHosts > 0 ? Math.min(sleep, LOOK_AGAIN_NANOS) : sleep;
        try {
            client.send(leaving, call -> call.attempt().callback(), this::ended);
        } catch (RuntimeException | Error failure) {
            leaving.forEach(call -> ended(call, new Outcome.Unsent()));
            throw failure;
        }
        return Duration.ofNanos(sleep - (System.nanoTime() - now));
    }

    /** Starting more would only make them wait. It does not last, since every host takes more calls all the time. */
    boolean isBehind() {
        return waitingForHosts > Tuning.BATCH;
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
                byHost.computeIfAbsent(attempt.rules().url().orElseThrow().origin(), first -> new HostQueue())
                        .add(attempt);
            } else if (waited > Tuning.LONGEST_WAIT_TO_SEND.toNanos()) {
                ended(line.remove(), new Outcome.Unsent());
            } else {
                return LOOK_AGAIN_NANOS;
            }
        }
        return Long.MAX_VALUE;
    }

    private void takeLeaving(HostQueue host, long now, List<Call> leaving) {
        for (StartedAttempt first = host.peek(); first != null; first = host.peek()) {
            if (host.tryToCall(now)) {
                leaving.add(new Call(host.remove(), host));
            } else if (now - first.notBefore() > Tuning.LONGEST_WAIT_TO_SEND.toNanos()) {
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

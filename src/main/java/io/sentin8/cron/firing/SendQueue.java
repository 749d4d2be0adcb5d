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
 * Step 4: holds attempts whose start has committed until their due time, and until their target has a call to spare.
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
        if (!byTarget.isEmpty()) {
            loop.wake();
        }
    }

    /** Sends what can leave, and answers how long to sleep. */
    synchronized Duration step() {
        long now = System.nanoTime();
        long sleep = IDLE.toNanos();
        List<StartedAttempt> leaving = new ArrayList<>();
        for (Queue<StartedAttempt> line : byTarget.values()) {
            sleep = Math.min(sleep, advance(line, now, leaving));
        }
        byTarget.values().removeIf(Queue::isEmpty);
        try {
            client.send(leaving, StartedAttempt::callback, this::ended);
        } catch (RuntimeException | Error failure) {
            leaving.forEach(attempt -> ended(attempt, new Outcome.Unsent()));
            throw failure;
        }
        return Duration.ofNanos(sleep - (System.nanoTime() - now));
    }

    private long advance(Queue<StartedAttempt> line, long now, List<StartedAttempt> leaving) {
        while (!line.isEmpty()) {
            long waited = now - line.element().notBefore();
            if (waited < 0) {
                return -waited;
            }
            if (line.element().permit().tryToSend()) {
                leaving.add(line.remove());
            } else if (waited > Tuning.LONGEST_WAIT_TO_SEND.toNanos()) {
                ended(line.remove(), new Outcome.Unsent());
            } else {
                return LOOK_AGAIN_NANOS;
            }
        }
        return Long.MAX_VALUE;
    }

    /** Only the first outcome of an attempt counts. */
    private void ended(StartedAttempt attempt, Outcome outcome) {
        if (attempt.permit().giveBack() && results.add(attempt.result(outcome, clock.instant()))) {
            recorder.loop.wake();
        }
    }
}

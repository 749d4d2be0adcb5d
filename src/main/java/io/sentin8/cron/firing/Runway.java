package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Courier;
import io.sentin8.cron.callback.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * Flights whose start has committed, until they leave: at their due time, and when the target has a call to spare.
 * Neither wait is longer than a moment. A flight whose target has stalled is handed back, unsent.
 */
final class Runway {
    private static final long LONGEST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Cheaper than being woken for each call that ends. */
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    private static final Duration IDLE = Duration.ofSeconds(1);

    private final Courier courier;
    private final BiConsumer<Flight, Outcome> onEnd;
    private final Map<Permits.Gate, PriorityQueue<Flight>> byTarget = new HashMap<>();

    Runway(Courier courier, BiConsumer<Flight, Outcome> onEnd) {
        this.courier = courier;
        this.onEnd = onEnd;
    }

    /** Sends those that can leave at once, and answers whether any has to wait. */
    synchronized boolean add(List<Flight> flights) {
        for (Flight flight : flights) {
            byTarget.computeIfAbsent(
                            flight.permit().gate(),
                            gate -> new PriorityQueue<>(
                                    (one, other) -> Long.signum(one.notBefore() - other.notBefore())))
                    .add(flight);
        }
        step();
        return !byTarget.isEmpty();
    }

    /** Sends what can leave, and answers how long the caller may then sleep. */
    synchronized Duration step() {
        long now = System.nanoTime();
        long sleep = IDLE.toNanos();
        List<Flight> leaving = new ArrayList<>();
        for (Queue<Flight> line : byTarget.values()) {
            sleep = Math.min(sleep, advance(line, now, leaving));
        }
        byTarget.values().removeIf(Queue::isEmpty);
        try {
            courier.send(leaving, Flight::callback, onEnd);
        } catch (RuntimeException | Error failure) {
            leaving.forEach(flight -> onEnd.accept(flight, new Outcome.Unsent()));
            throw failure;
        }
        return Duration.ofNanos(sleep - (System.nanoTime() - now));
    }

    private long advance(Queue<Flight> line, long now, List<Flight> leaving) {
        while (!line.isEmpty()) {
            long waited = now - line.element().notBefore();
            if (waited < 0) {
                return -waited;
            }
            if (line.element().permit().tryToSend()) {
                leaving.add(line.remove());
            } else if (waited > LONGEST_WAIT_NANOS) {
                onEnd.accept(line.remove(), new Outcome.Unsent());
            } else {
                return LOOK_AGAIN_NANOS;
            }
        }
        return Long.MAX_VALUE;
    }
}

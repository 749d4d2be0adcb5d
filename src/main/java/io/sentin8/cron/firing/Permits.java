package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Route;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What this node may have under way: for each target so many calls, so many a second and so many bytes, and a total
 * for all. A job takes its permit before it starts, so a slow target's jobs wait in the database and delay no other.
 */
final class Permits {
    private static final int NODE_CALLS = 20_000;
    private static final long NODE_BYTES = 64 << 20;
    private static final long TARGET_BYTES = 16 << 20;

    /** So much of each body goes uncounted, so that small calls pass while large ones fill the budget. */
    private static final int FREE_BYTES = 2_048;

    /** How far a rate may run ahead. Without any, each call would need a transaction of its own. */
    private static final Duration RATE_SLACK = Duration.ofMillis(10);

    /** A target's limits may have been raised meanwhile, so a full one is asked again this often. */
    private static final Duration RECHECK = Duration.ofSeconds(1);

    private record Key(Environment environment, String target) {}

    private final class Gate {
        int calls;
        long bytes;
        int limit;
        long wantedBytes;
        Instant asked = Instant.EPOCH;
        Instant nextCall = Instant.EPOCH;

        boolean isFull() {
            return calls >= limit
                    || nodeCalls >= NODE_CALLS
                    || (wantedBytes > 0
                            && (bytes + wantedBytes > TARGET_BYTES || nodeBytes + wantedBytes > NODE_BYTES));
        }

        void add(int moreCalls, long moreBytes) {
            calls += moreCalls;
            nodeCalls += moreCalls;
            bytes += moreBytes;
            nodeBytes += moreBytes;
        }
    }

    private final Map<Key, Gate> gates = new HashMap<>();
    private final Runnable onRoom;
    private int nodeCalls;
    private long nodeBytes;
    private boolean awaited;

    Permits(Runnable onRoom) {
        this.onRoom = onRoom;
    }

    /** Answers the action that gives the permit back. */
    synchronized Optional<Runnable> take(Environment environment, Route route, int payloadBytes, Instant now) {
        Gate gate = gates.computeIfAbsent(new Key(environment, route.target()), key -> new Gate());
        long bytes = Math.max(0, payloadBytes - FREE_BYTES);
        Duration interval = route.ratePerSecond() == null
                ? Duration.ZERO
                : Duration.ofNanos((long) Math.ceil(1e9 / route.ratePerSecond()));
        gate.limit = route.maxConcurrency();
        gate.wantedBytes = bytes;
        gate.asked = now;
        Instant latest = now.plus(interval).plus(RATE_SLACK); // in case the rate has been raised
        gate.nextCall = gate.nextCall.isAfter(latest) ? latest : gate.nextCall;
        if (gate.isFull() || gate.nextCall.isAfter(now.plus(RATE_SLACK))) {
            return Optional.empty();
        }
        gate.nextCall = (gate.nextCall.isAfter(now) ? gate.nextCall : now).plus(interval);
        gate.add(1, bytes);
        return Optional.of(() -> giveBack(gate, bytes));
    }

    private synchronized void giveBack(Gate gate, long bytes) {
        gate.add(-1, -bytes);
        if (awaited) {
            awaited = false;
            onRoom.run();
        }
    }

    /** How long until it is worth trying to start the target's jobs. A permit that comes back cuts the wait short. */
    synchronized Duration blockedFor(Environment environment, String target, Instant now) {
        Gate gate = gates.get(new Key(environment, target));
        if (gate == null) {
            return Duration.ZERO;
        }
        awaited |= gate.isFull();
        Instant recheck = gate.asked.plus(RECHECK);
        Instant byRate = gate.nextCall.minus(RATE_SLACK.dividedBy(2));
        Instant ready = gate.isFull() || byRate.isAfter(recheck) ? recheck : byRate;
        return ready.isAfter(now) ? Duration.between(now, ready) : Duration.ZERO;
    }

    /** How many jobs to look at for the target: no more than could start, and one if that is not known. */
    synchronized int room(Environment environment, String target, int most) {
        Gate gate = gates.get(new Key(environment, target));
        return gate == null ? most : Math.max(1, Math.min(most, gate.limit - gate.calls));
    }

    synchronized void forgetIdle(Instant now) {
        gates.values()
                .removeIf(gate -> gate.calls == 0 && gate.nextCall.plus(RECHECK).isBefore(now));
    }
}

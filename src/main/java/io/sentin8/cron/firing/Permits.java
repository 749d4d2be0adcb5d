package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Route;
import io.sentin8.cron.identity.Bearer;
import io.sentin8.cron.identity.BearerSource;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What this node may have under way, in calls and bytes: for a target, for an environment and in all. A job takes its
 * permit before it starts, so a slow target's jobs wait in the database and delay no other.
 */
final class Permits {
    private static final int NODE_CALLS = 10_000;
    private static final long NODE_BYTES = 64 << 20;
    private static final long TARGET_BYTES = 16 << 20;

    /** So much of each body goes uncounted, so that small calls pass while large ones fill the budget. */
    private static final int FREE_BYTES = 2_048;

    /** How far a rate may run ahead. Without any, each call would need a transaction of its own. */
    private static final Duration RATE_SLACK = Duration.ofMillis(10);

    /** A target's limits may have been raised meanwhile, so a full one is asked again this often. */
    private static final Duration RECHECK = Duration.ofSeconds(1);

    /** How many more calls than at a moment's start a target may have. Each new connection delays other targets' calls. */
    private static final int GROWTH = 100;

    private static final int SMALLEST_CLAIM = 32;
    private static final long MOMENT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** Calls and bytes that are left, within those of a wider budget. */
    private static final class Budget {
        final @Nullable Budget wider;
        final long maxBytes;
        int maxCalls;
        int calls;
        long bytes;

        Budget(@Nullable Budget wider, int maxCalls, long maxBytes) {
            this.wider = wider;
            this.maxCalls = maxCalls;
            this.maxBytes = maxBytes;
        }

        /** How many more calls of this size fit. */
        long room(long each) {
            long own = Math.min(maxCalls - calls, each == 0 ? Long.MAX_VALUE : (maxBytes - bytes) / each);
            return wider == null ? own : Math.min(own, wider.room(each));
        }

        void add(int moreCalls, long moreBytes) {
            calls += moreCalls;
            bytes += moreBytes;
            if (wider != null) {
                wider.add(moreCalls, moreBytes);
            }
        }
    }

    /** A target, as of the last job that asked for it. That job's size stands in for those of the jobs behind it. */
    static final class Gate {
        private final Budget budget;
        private Route route = Route.NONE;
        private int concurrency;
        private int sending;
        private long bytesEach;
        private Duration interval = Duration.ZERO;
        private Instant asked = Instant.EPOCH;
        private Instant nextCall = Instant.EPOCH;
        private long moment;
        private int callsBefore;
        private int answeredNow;
        private int answeredBefore;

        private Gate(Budget environment) {
            budget = new Budget(environment, 0, TARGET_BYTES);
        }

        /** Beyond its concurrency, a target gets as many permits as it has just shown that it can use in a moment. */
        private long room() {
            keepTime();
            budget.maxCalls = Math.min(concurrency, callsBefore + GROWTH)
                    + (interval.isZero() ? Math.max(answeredNow, answeredBefore) : 0);
            long byRate = interval.isZero() ? Long.MAX_VALUE : RATE_SLACK.toNanos() / interval.toNanos() + 1;
            return Math.min(budget.room(bytesEach), byRate);
        }

        /** By its rate; or, if it is down, its next probe. A probe that was due when it was asked has been taken. */
        private Instant nextTurn(Instant ifProbeIsTaken) {
            Instant byRate = nextCall.minus(RATE_SLACK.dividedBy(2));
            Instant byProbe = route.nextProbe()
                    .map(time -> time.isAfter(asked) ? time : ifProbeIsTaken)
                    .orElse(byRate);
            return byProbe.isAfter(byRate) ? byProbe : byRate;
        }

        private void keepTime() {
            long current = System.nanoTime() / MOMENT_NANOS;
            if (current != moment) {
                answeredBefore = current == moment + 1 ? answeredNow : 0;
                answeredNow = 0;
                callsBefore = budget.calls;
                moment = current;
            }
        }
    }

    /** The right to start one job. Its call leaves only within the target's concurrency. */
    final class Permit {
        private final Gate gate;
        private final long bytes;
        private boolean sent;
        private long sentAt;
        private boolean returned;

        private Permit(Gate gate, long bytes) {
            this.gate = gate;
            this.bytes = bytes;
        }

        Gate gate() {
            return gate;
        }

        boolean tryToSend() {
            synchronized (Permits.this) {
                sent = gate.sending < gate.concurrency;
                gate.sending += sent ? 1 : 0;
                sentAt = System.nanoTime();
                return sent;
            }
        }

        /** False if it was given back before. */
        boolean giveBack() {
            synchronized (Permits.this) {
                if (returned) {
                    return false;
                }
                returned = true;
                gate.budget.add(-1, -bytes);
                if (sent) {
                    gate.sending--;
                    gate.keepTime();
                    // A call that took longer than a moment says nothing for the next moment.
                    gate.answeredNow += System.nanoTime() - sentAt < MOMENT_NANOS ? 1 : 0;
                }
                if (awaited) {
                    awaited = false;
                    onRoom.run();
                }
                return true;
            }
        }
    }

    /** No environment may take more than half of the node. */
    private record Share(Budget budget, Map<String, Gate> gates) {}

    private final Budget node = new Budget(null, NODE_CALLS, NODE_BYTES);
    private final Map<Environment, Share> shares = new HashMap<>();
    private final Runnable onRoom;
    private final BearerSource bearers;
    private boolean awaited;

    Permits(BearerSource bearers, Runnable onRoom) {
        this.bearers = bearers;
        bearers.onArrival(onRoom);
        this.onRoom = onRoom;
    }

    synchronized Optional<Permit> take(Environment environment, Route route, int payloadBytes, Instant now) {
        Share share = shares.computeIfAbsent(
                environment, key -> new Share(new Budget(node, NODE_CALLS / 2, NODE_BYTES / 2), new HashMap<>()));
        Gate gate = share.gates().computeIfAbsent(route.target(), key -> new Gate(share.budget()));
        long bytes = Math.max(0, payloadBytes - FREE_BYTES);
        gate.route = route;
        gate.concurrency = route.maxConcurrency();
        gate.bytesEach = bytes;
        gate.asked = now;
        // In case the rate has been raised, or the clock set back.
        gate.nextCall =
                Collections.min(List.of(gate.nextCall, now.plus(RATE_SLACK).plus(route.interval())));
        gate.interval = route.interval();
        if (awaitsBearer(gate) || gate.room() <= 0 || gate.nextCall.isAfter(now.plus(RATE_SLACK))) {
            return Optional.empty();
        }
        gate.nextCall = (gate.nextCall.isAfter(now) ? gate.nextCall : now).plus(gate.interval);
        gate.budget.add(1, bytes);
        return Optional.of(new Permit(gate, bytes));
    }

    /** A job starts only when its bearer is at hand, so an outage of the issuer costs it no attempt. Asking has it fetched. */
    private boolean awaitsBearer(Gate gate) {
        return !gate.route.target().isEmpty() && bearers.bearerFor(gate.route.audience()) instanceof Bearer.Awaited;
    }

    /** Answers how long to wait for the target, and has a permit that comes back cut that wait short. */
    synchronized Duration await(Environment environment, String target, Instant now) {
        Gate gate = gates(environment).get(target);
        if (gate == null) {
            return Duration.ZERO;
        }
        boolean full = gate.room() <= 0;
        awaited |= full;
        if (full && gate.callsBefore + GROWTH < gate.concurrency && gate.budget.calls >= gate.budget.maxCalls) {
            return Duration.ofNanos(MOMENT_NANOS - Math.floorMod(System.nanoTime(), MOMENT_NANOS));
        }
        Instant recheck = gate.asked.plus(RECHECK);
        Instant ready =
                full || awaitsBearer(gate) ? recheck : Collections.min(List.of(recheck, gate.nextTurn(recheck)));
        return ready.isAfter(now) ? Duration.between(now, ready) : Duration.ZERO;
    }

    /** How many of a target's jobs are worth reading: as many as could start, and at least one. */
    synchronized int room(Environment environment, String target, int most) {
        Gate gate = gates(environment).get(target);
        return gate == null
                ? most
                : awaitsBearer(gate) || gate.route.nextProbe().isPresent()
                        ? 1
                        : (int) Math.max(1, Math.min(most, gate.room()));
    }

    /**
     * How many slots to claim at once. Jobs that find a permit are written once instead of twice, and with only part of
     * the permits in each batch, one batch is written while the last is sent.
     */
    synchronized int claimSize(Environment environment, int most) {
        long fits = gates(environment).values().stream()
                .mapToLong(gate -> Math.min(gate.room(), gate.budget.maxCalls * 2L / 3))
                .sum();
        return (int) Math.min(most, Math.max(SMALLEST_CLAIM, fits));
    }

    synchronized void forgetIdle(Instant now) {
        shares.values()
                .forEach(share -> share.gates()
                        .values()
                        .removeIf(gate -> gate.budget.calls == 0
                                && gate.nextCall.plus(RECHECK).isBefore(now)));
        shares.values().removeIf(share -> share.gates().isEmpty());
    }

    private Map<String, Gate> gates(Environment environment) {
        Share share = shares.get(environment);
        return share == null ? Map.of() : share.gates();
    }
}

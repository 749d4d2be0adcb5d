package io.sentin8.cron.firing;

import io.sentin8.cron.identity.Bearer;
import io.sentin8.cron.identity.BearerSource;
import io.sentin8.cron.target.Route;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What this node may have under way, in calls and bytes: for a target, a host, an environment and in all. A job takes its
 * permit before it starts, so a slow target's jobs wait in the database and delay no other.
 */
final class Permits {
    private static final int NODE_CALLS = 10_000;

    /** Less than the node's, so that a host that hangs leaves room. More than an environment's, since many may share a gateway. */
    private static final int HOST_CALLS = NODE_CALLS / 4 * 3;

    private static final long NODE_BYTES = 64 << 20;
    private static final long TARGET_BYTES = 16 << 20;

    /** So much of each body goes uncounted, so that small calls pass while large ones fill the budget. */
    private static final int FREE_BYTES = 2_048;

    /** How far a rate may run ahead. Without any, each call would need a transaction of its own. */
    private static final Duration RATE_SLACK = Duration.ofMillis(10);

    /** A target's limits may have been raised meanwhile, so a full one is asked again this often. */
    private static final Duration RECHECK = Duration.ofSeconds(1);

    private static final long WINDOW_NANOS = Tuning.PERMIT_WINDOW.toNanos();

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
    static final class TargetLimit {
        private final Budget budget;
        private Route route = Route.NONE;
        private Budget host;

        private int sending;
        private long bytesEach;

        private Instant asked = Instant.EPOCH;
        private Instant nextCall = Instant.EPOCH;
        private long window;
        private int callsBefore;
        private int answeredNow;
        private int answeredBefore;

        private TargetLimit(Budget environment, Budget host) {
            budget = new Budget(environment, 0, TARGET_BYTES);
            this.host = host;
        }

        /** Beyond its concurrency, a target gets as many permits as it has just shown that it can use in a window. */
        private long room() {
            keepTime();
            Duration interval = route.interval();
            budget.maxCalls = Math.min(route.maxConcurrency(), callsBefore + Tuning.GROWTH_PER_WINDOW)
                    + (interval.isZero() ? Math.max(answeredNow, answeredBefore) : 0);
            long byRate = interval.isZero() ? Long.MAX_VALUE : RATE_SLACK.toNanos() / interval.toNanos() + 1;
            return Math.min(Math.min(budget.room(bytesEach), host.room(0)), byRate);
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
            long current = System.nanoTime() / WINDOW_NANOS;
            if (current != window) {
                answeredBefore = current == window + 1 ? answeredNow : 0;
                answeredNow = 0;
                callsBefore = budget.calls;
                window = current;
            }
        }
    }

    /** The right to start one job. Its call leaves only within the target's concurrency. */
    final class Permit {
        private final TargetLimit limit;
        private final Budget host;
        private final long bytes;
        private boolean sent;
        private long sentAt;
        private boolean returned;

        private Permit(TargetLimit limit, long bytes) {
            this.limit = limit;
            this.host = limit.host;
            this.bytes = bytes;
        }

        TargetLimit limit() {
            return limit;
        }

        boolean tryToSend() {
            synchronized (Permits.this) {
                sent = limit.sending < limit.route.maxConcurrency();
                limit.sending += sent ? 1 : 0;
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
                limit.budget.add(-1, -bytes);
                host.add(-1, 0);
                if (sent) {
                    limit.sending--;
                    limit.keepTime();
                    // A call that took longer than a window says nothing for the next window.
                    limit.answeredNow += System.nanoTime() - sentAt < WINDOW_NANOS ? 1 : 0;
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
    private record Share(Budget budget, Map<String, TargetLimit> limits) {}

    private final Budget node = new Budget(null, NODE_CALLS, NODE_BYTES);
    private final Map<Environment, Share> shares = new HashMap<>();
    private final Map<String, Budget> hosts = new HashMap<>();
    private final Runnable onRoom;
    private final BearerSource bearers;
    private boolean awaited;
    private long nextTidy = System.nanoTime();

    Permits(BearerSource bearers, Runnable onRoom) {
        this.bearers = bearers;
        bearers.onArrival(onRoom);
        this.onRoom = onRoom;
    }

    synchronized Optional<Permit> take(Environment environment, Route route, int payloadBytes, Instant now) {
        Share share = shares.computeIfAbsent(
                environment, key -> new Share(new Budget(node, NODE_CALLS / 2, NODE_BYTES / 2), new HashMap<>()));
        Budget host = hosts.computeIfAbsent(route.origin(), key -> new Budget(null, HOST_CALLS, NODE_BYTES));
        TargetLimit limit =
                share.limits().computeIfAbsent(route.target(), key -> new TargetLimit(share.budget(), host));
        long bytes = Math.max(0, payloadBytes - FREE_BYTES);
        limit.route = route;
        limit.host = host;

        limit.bytesEach = bytes;
        limit.asked = now;
        // In case the rate has been raised, or the clock set back.
        limit.nextCall =
                Collections.min(List.of(limit.nextCall, now.plus(RATE_SLACK).plus(route.interval())));

        if (awaitsBearer(limit)
                || route.nextProbe().filter(now::isBefore).isPresent()
                || limit.room() <= 0
                || limit.nextCall.isAfter(now.plus(RATE_SLACK))) {
            return Optional.empty();
        }
        limit.nextCall = (limit.nextCall.isAfter(now) ? limit.nextCall : now).plus(route.interval());
        limit.budget.add(1, bytes);
        host.add(1, 0);
        return Optional.of(new Permit(limit, bytes));
    }

    /** A job starts only when its bearer is at hand, so an outage of the issuer costs it no attempt. Asking has it fetched. */
    private boolean awaitsBearer(TargetLimit limit) {
        return !limit.route.target().isEmpty() && bearers.bearerFor(limit.route.audience()) instanceof Bearer.Awaited;
    }

    /** Answers how long to wait for the target, and has a permit that comes back cut that wait short. */
    synchronized Duration timeUntilPermit(Environment environment, String target, Instant now) {
        TargetLimit limit = limits(environment).get(target);
        if (limit == null) {
            return Duration.ZERO;
        }
        boolean full = limit.room() <= 0;
        awaited |= full;
        if (full
                && limit.callsBefore + Tuning.GROWTH_PER_WINDOW < limit.route.maxConcurrency()
                && limit.budget.calls >= limit.budget.maxCalls) {
            return Duration.ofNanos(WINDOW_NANOS - Math.floorMod(System.nanoTime(), WINDOW_NANOS));
        }
        Instant recheck = limit.asked.plus(RECHECK);
        Instant ready =
                full || awaitsBearer(limit) ? recheck : Collections.min(List.of(recheck, limit.nextTurn(recheck)));
        return ready.isAfter(now) ? Duration.between(now, ready) : Duration.ZERO;
    }

    /** How many of a target's jobs are worth reading: as many as could start, and at least one. */
    synchronized int room(Environment environment, String target, int most) {
        TargetLimit limit = limits(environment).get(target);
        return limit == null
                ? most
                : awaitsBearer(limit) || limit.route.nextProbe().isPresent()
                        ? 1
                        : (int) Math.max(1, Math.min(most, limit.room()));
    }

    /**
     * How many slots to claim at once. Jobs that find a permit are written once instead of twice, and with only part of
     * the permits in each batch, one batch is written while the last is sent.
     */
    synchronized int claimSize(Environment environment, int most) {
        long fits = limits(environment).values().stream()
                .mapToLong(limit -> Math.min(limit.room(), limit.budget.maxCalls * 2L / 3))
                .sum();
        return (int) Math.min(most, Math.max(Tuning.SMALLEST_SHARE, fits));
    }

    /** Whether the environment's targets are full, but are answering, so that a claim would soon find many more permits. */
    synchronized boolean willSoonHaveMore(Environment environment) {
        Collection<TargetLimit> all = limits(environment).values();
        return !all.isEmpty()
                && all.stream()
                        .allMatch(limit -> limit.room() < Tuning.BATCH
                                && limit.budget.calls > limit.budget.maxCalls / 2
                                && limit.answeredNow + limit.answeredBefore > 0);
    }

    synchronized void forgetIdle(Instant now) {
        if (System.nanoTime() - nextTidy < 0) {
            return;
        }
        nextTidy = System.nanoTime() + RECHECK.toNanos();
        shares.values()
                .forEach(share -> share.limits()
                        .values()
                        .removeIf(limit -> limit.budget.calls == 0
                                && limit.nextCall.plus(RECHECK).isBefore(now)));
        shares.values().removeIf(share -> share.limits().isEmpty());
        hosts.values().removeIf(host -> host.calls == 0);
    }

    private Map<String, TargetLimit> limits(Environment environment) {
        Share share = shares.get(environment);
        return share == null ? Map.of() : share.limits();
    }
}

package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.job.Due;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The work that is or will soon be due, as far as this node knows. It only says when to wake and where to look: every
 * decision is taken again under the schedule's lock. Environments take turns, and so does the work within each.
 */
final class DueWork {
    /** However many environments are due, each may have so many items in a batch. */
    private static final int LEAST_ITEMS_EACH = 4;

    /** How work stands after a batch has been at it. */
    enum Left {
        /** Nothing more is due yet. */
        NOTHING,
        /** More is due than the batch had room for. */
        BACKLOG,
        /** What comes next could not be done ahead of its time. */
        UNTIL_DUE,
        /** Others hold the schedules of all that is due. */
        LOCKED
    }

    /** With the time of the first row that is left, if any is. */
    record Done(Left left, @Nullable Instant next) {}

    private static final class Item {
        final Due.Work work;
        final long serial;

        /** The earliest that has been heard of since a batch last took it. */
        @Nullable
        Instant at;

        /** From where a second thread may work on a backlog while the first is still at it. */
        @Nullable
        Instant backlogAt;

        int batchesAtIt;
        long backoffNanos;
        long notBefore = System.nanoTime();

        Item(Due.Work work, long serial) {
            this.work = work;
            this.serial = serial;
        }

        @Nullable
        Instant from() {
            return earlier(at, backlogAt);
        }

        /** Only a claim can be made ahead. */
        Instant beginAt(Duration lead) {
            return requireNonNull(from()).minus(work.kind() == Due.Kind.CLAIM ? lead : Duration.ZERO);
        }
    }

    private final InstantSource clock;
    private final Duration horizon;
    private final Permits permits;
    private final Map<Due.Work, Item> items = new HashMap<>();

    /** Each item is in one of these two. */
    private final NavigableSet<Item> future = new TreeSet<>(
            Comparator.comparing((Item item) -> item.beginAt(Tuning.LEAD)).thenComparingLong(item -> item.serial));

    private final Map<Environment, Set<Item>> inTurn = new LinkedHashMap<>();
    private long serials;

    /** What lies beyond the horizon is left to the polls. */
    DueWork(InstantSource clock, Duration horizon, Permits permits) {
        this.clock = clock;
        this.horizon = horizon;
        this.permits = permits;
    }

    /** Answers whether any of it was news. The earlier time wins, since looking too soon costs only a query. */
    synchronized boolean add(List<Due> all) {
        Instant tooFar = clock.instant().plus(horizon);
        boolean news = false;
        for (Due due : all) {
            Item item = items.get(due.work());
            if (due.at().isAfter(tooFar)
                    || due.work().queue().isPresent()
                    || (item != null && item.at != null && !due.at().isBefore(item.at))) {
                continue;
            }
            news = true;
            boolean inFuture = item == null || (item.at != null && future.remove(item));
            item = items.computeIfAbsent(due.work(), work -> new Item(work, serials++));
            item.at = due.at();
            if (inFuture) {
                future.add(item);
            }
        }
        return news;
    }

    /** Takes at most so many items that can be done now. The taker must hand each back, as done or as not reached. */
    synchronized List<Due> take(Instant until, Duration lead, int most) {
        admitUpTo(until);
        int each = Math.max(LEAST_ITEMS_EACH, most / Math.max(1, inTurn.size()));
        List<Due> taken = new ArrayList<>();
        for (Iterator<Set<Item>> turns = inTurn.values().iterator(); turns.hasNext() && taken.size() < most; ) {
            int room = Math.min(most, taken.size() + each);
            for (Iterator<Item> own = turns.next().iterator(); own.hasNext() && taken.size() < room; ) {
                Item item = own.next();
                if (item.from() != null && waitFor(item, until, lead).isZero()) {
                    taken.add(new Due(item.work, requireNonNull(item.from())));
                    item.at = null;
                    item.batchesAtIt++;
                }
            }
        }
        return taken;
    }

    /** Work that is not among the done keeps its turn. */
    synchronized void handBack(List<Due> taken, Map<Due, Done> done) {
        Instant now = clock.instant();
        for (Due due : taken) {
            Item item = requireNonNull(items.get(due.work()));
            item.batchesAtIt--;
            Done outcome = done.get(due);
            item.at = earlier(item.at, outcome == null ? due.at() : outcome.next());
            if (outcome != null) {
                item.backlogAt = outcome.left() == Left.BACKLOG ? outcome.next() : null;
                holdBack(item, outcome, now);
                endTurn(item, now);
            }
        }
    }

    private static void holdBack(Item item, Done done, Instant now) {
        item.backoffNanos = done.left() != Left.LOCKED
                ? 0
                : Math.min(
                        Tuning.LONGEST_BACKOFF.toNanos(),
                        Math.max(Tuning.FIRST_BACKOFF.toNanos(), 2 * item.backoffNanos));
        item.notBefore = System.nanoTime()
                + (done.left() == Left.UNTIL_DUE
                        ? Duration.between(now, requireNonNull(done.next())).toNanos()
                        : item.backoffNanos);
    }

    /** The item and its environment go to the back of their lines, or leave them. */
    private void endTurn(Item item, Instant now) {
        Set<Item> own = requireNonNull(inTurn.remove(item.work.environment()));
        own.remove(item);
        if (item.batchesAtIt > 0 || item.backlogAt != null) {
            own.add(item);
        } else if (item.at == null || item.at.isAfter(now.plus(horizon))) {
            items.remove(item.work);
        } else {
            future.add(item);
        }
        if (!own.isEmpty()) {
            inTurn.put(item.work.environment(), own);
        }
    }

    private void admitUpTo(Instant until) {
        while (!future.isEmpty() && !future.first().beginAt(Tuning.LEAD).isAfter(until)) {
            Item item = requireNonNull(future.pollFirst());
            inTurn.computeIfAbsent(item.work.environment(), first -> new LinkedHashSet<>())
                    .add(item);
        }
    }

    /** How long it is until any work can be done, up to the given time. */
    synchronized Duration untilNext(Duration most) {
        Instant now = clock.instant();
        admitUpTo(now);
        Duration wait = future.isEmpty()
                ? most
                : shorter(most, Duration.between(now, future.first().beginAt(Tuning.LEAD)));
        for (Set<Item> own : inTurn.values()) {
            for (Item item : own) {
                wait = item.from() == null ? wait : shorter(wait, waitFor(item, now, Tuning.LEAD));
                if (wait.isZero()) {
                    return wait;
                }
            }
        }
        return wait;
    }

    synchronized void endBackoffs() {
        items.values().forEach(item -> item.notBefore = System.nanoTime());
    }

    private Duration waitFor(Item item, Instant now, Duration lead) {
        if (item.beginAt(lead).isAfter(now)) {
            return Duration.between(now, item.beginAt(lead));
        }
        long heldBack = item.notBefore - System.nanoTime();
        if (heldBack > 0) {
            return Duration.ofNanos(heldBack);
        }
        if (item.work.kind() == Due.Kind.CLAIM
                && item.backlogAt != null
                && -heldBack < Tuning.LONGEST_WAIT_FOR_PERMITS.toNanos()
                && permits.willSoonHaveMore(item.work.environment())) {
            return Tuning.FIRST_BACKOFF;
        }
        return item.work.kind() == Due.Kind.START
                ? permits.timeUntilPermit(item.work.environment(), item.work.subject(), clock.instant())
                : Duration.ZERO;
    }

    private static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}

package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * When each chore next comes due, as far as this node knows. It only says when to wake and where to look: every
 * decision is taken again under the schedule's lock.
 */
final class Agenda {
    private static final Duration BEYOND_ANY_SURVEY = Duration.ofMinutes(3);
    private static final long FIRST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long LONGEST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A chore, and when it is due. */
    record Entry(Chore chore, Instant dueAt) {}

    /** A chore that got nowhere, because others hold its schedules, is left alone for a growing while. */
    private record Rest(long until, long length) {}

    private final Map<Chore, Instant> dueAt = new HashMap<>();
    private final Map<Environment, Long> lastServed = new HashMap<>();
    private final Map<Chore, Rest> resting = new HashMap<>();
    private final Set<Chore> backlogs = new HashSet<>();
    private long turns;

    void endRests() {
        resting.clear();
    }

    /** Forgets what is far off. The lookout reports it again in good time. */
    void tidy(Instant now) {
        dueAt.values().removeIf(now.plus(BEYOND_ANY_SURVEY)::isBefore);
        resting.keySet().retainAll(dueAt.keySet());
        backlogs.retainAll(dueAt.keySet());
        lastServed
                .keySet()
                .retainAll(dueAt.keySet().stream().map(Chore::environment).collect(Collectors.toSet()));
    }

    /** The earlier time wins, since looking too soon costs only a query. */
    void add(Entry entry) {
        if (entry.chore().fallsToTheTick()) {
            dueAt.merge(entry.chore(), entry.dueAt(), (known, given) -> given.isBefore(known) ? given : known);
        }
    }

    /**
     * Takes a chore off the agenda while a batch does it; whoever takes it puts back what is left. One that has outlasted
     * a batch stays, so that a second hand can help.
     */
    Entry take(Chore chore) {
        lastServed.put(chore.environment(), ++turns);
        return new Entry(chore, requireNonNull(backlogs.contains(chore) ? dueAt.get(chore) : dueAt.remove(chore)));
    }

    void served(Chore chore, Turn.Done done, Instant now) {
        Instant next = done.nextDue();
        if (next != null) {
            add(new Entry(chore, next));
        }
        if (next != null && !next.isAfter(now) && !done.blocked()) {
            backlogs.add(chore);
        } else {
            backlogs.remove(chore);
        }
        Rest last = resting.remove(chore);
        if (done.blocked()) {
            resting.put(chore, nextRest(last));
        } else if (done.early() && next != null && next.isAfter(now)) { // it is done on time instead
            resting.put(
                    chore,
                    new Rest(System.nanoTime() + Duration.between(now, next).toNanos(), FIRST_REST_NANOS));
        }
    }

    private static Rest nextRest(@Nullable Rest last) {
        long length = last == null ? FIRST_REST_NANOS : Math.min(2 * last.length(), LONGEST_REST_NANOS);
        return new Rest(System.nanoTime() + length, length);
    }

    /** The chores that can be done now, those of the environment that has waited longest for its turn first. */
    List<Chore> due(Instant until, Duration lead, Function<Chore, Duration> blockedFor) {
        record Waiting(long lastServed, Chore chore) {}
        return dueAt.entrySet().stream()
                .filter(entry -> !beginAt(entry, lead).isAfter(until)
                        && heldFor(entry.getKey(), blockedFor).isZero())
                .map(entry -> new Waiting(lastServed.getOrDefault(entry.getKey().environment(), 0L), entry.getKey()))
                .sorted(Comparator.comparingLong(Waiting::lastServed)
                        .thenComparing(waiting -> waiting.chore().kind()))
                .map(Waiting::chore)
                .toList();
    }

    /** How long it is until a chore can be done, up to the given time. */
    Duration untilNext(Instant now, Duration most, Duration lead, Function<Chore, Duration> blockedFor) {
        Instant wake = now.plus(most);
        for (Map.Entry<Chore, Instant> entry : dueAt.entrySet()) {
            Instant begin = beginAt(entry, lead);
            if (begin.isBefore(wake) && wake.isAfter(now)) {
                Instant ready = begin.isAfter(now) ? begin : now.plus(heldFor(entry.getKey(), blockedFor));
                wake = ready.isBefore(wake) ? ready : wake;
            }
        }
        return Duration.between(now, wake);
    }

    private static Instant beginAt(Map.Entry<Chore, Instant> entry, Duration lead) {
        return entry.getKey().kind() == Chore.Kind.CLAIM ? entry.getValue().minus(lead) : entry.getValue();
    }

    private Duration heldFor(Chore chore, Function<Chore, Duration> blockedFor) {
        Rest rest = resting.get(chore);
        long restLeft = rest == null ? 0 : rest.until() - System.nanoTime();
        return restLeft > 0 ? Duration.ofNanos(restLeft) : blockedFor.apply(chore);
    }
}

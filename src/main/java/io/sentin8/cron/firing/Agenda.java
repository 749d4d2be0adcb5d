package io.sentin8.cron.firing;

import java.util.stream.Collectors;
import java.util.Comparator;
import java.time.Duration;
import io.sentin8.cron.tenant.Environment;
import java.util.function.Function;
import java.util.HashMap;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import io.sentin8.cron.db.Session;
import java.util.concurrent.TimeUnit;

/**
 * When each chore next comes due, as far as this node knows. It only says when to wake and where to look: every
 * decision is taken again under the schedule's lock.
 */
final class Agenda {
    private static final String SURVEY = """
            select env, case when paused then 'resume' else 'claim' end as kind, '' as target, due_at
            from cron.due_schedules('infinity', ?, ?)
            union all
            select env, case when status = 'running' then 'rescue' else 'start' end, target, due_at
            from cron.due_jobs('infinity', ?, ?)""";

    private static final long FIRST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long LONGEST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A chore, and when it is due. */
    record Entry(Chore chore, Instant dueAt) {}

    /** A chore that got nowhere, because others hold its schedules, is left alone for a growing while. */
    private record Rest(long until, long length) {}

    private final Map<Chore, Instant> dueAt = new HashMap<>();
    private final Map<Environment, Long> lastServed = new HashMap<>();
    private final Map<Chore, Rest> resting = new HashMap<>();
    private long turns;

    static List<Entry> surveyAll(Session session) {
        return survey(session, "", "~");
    }

    static List<Entry> survey(Session session, Environment environment) {
        return survey(session, environment.id(), environment.id());
    }

    private static List<Entry> survey(Session session, String first, String last) {
        return session.query(SURVEY, row -> new Entry(
                new Chore(new Environment(row.text("env")), row.word("kind", Chore.Kind.class), row.text("target")),
                row.instant("due_at")), first, last, first, last);
    }

    void replaceAll(List<Entry> entries) {
        dueAt.clear();
        resting.clear();
        entries.forEach(this::add);
        lastServed.keySet().retainAll(dueAt.keySet().stream().map(Chore::environment).collect(Collectors.toSet()));
    }

    /** The earlier time wins, since looking too soon costs only a query. */
    void add(Entry entry) {
        dueAt.merge(entry.chore(), entry.dueAt(), (known, given) -> given.isBefore(known) ? given : known);
    }

    void served(Chore chore, Turn.Done done) {
        lastServed.put(chore.environment(), ++turns);
        dueAt.compute(chore, (same, old) -> done.nextDue());
        Rest last = resting.remove(chore);
        if (done.stuck()) {
            long length = last == null ? FIRST_REST_NANOS : Math.min(2 * last.length(), LONGEST_REST_NANOS);
            resting.put(chore, new Rest(System.nanoTime() + length, length));
        }
    }

    /** The chores that can be done now, those of the environment that has waited longest for its turn first. */
    List<Chore> due(Instant until, Function<Chore, Duration> blockedFor) {
        record Waiting(long lastServed, Chore chore) {}
        return dueAt.entrySet().stream()
                .filter(entry -> !entry.getValue().isAfter(until) && heldFor(entry.getKey(), blockedFor).isZero())
                .map(entry -> new Waiting(lastServed.getOrDefault(entry.getKey().environment(), 0L), entry.getKey()))
                .sorted(Comparator.comparingLong(Waiting::lastServed).thenComparing(waiting -> waiting.chore().kind()))
                .map(Waiting::chore)
                .toList();
    }

    /** How long it is until a chore can be done, up to the given time. */
    Duration untilNext(Instant now, Duration most, Function<Chore, Duration> blockedFor) {
        Instant wake = now.plus(most);
        for (Map.Entry<Chore, Instant> entry : dueAt.entrySet()) {
            if (entry.getValue().isBefore(wake) && wake.isAfter(now)) {
                Instant ready = entry.getValue().isAfter(now) ? entry.getValue() : now.plus(heldFor(entry.getKey(), blockedFor));
                wake = ready.isBefore(wake) ? ready : wake;
            }
        }
        return Duration.between(now, wake);
    }

    private Duration heldFor(Chore chore, Function<Chore, Duration> blockedFor) {
        Rest rest = resting.get(chore);
        long restLeft = rest == null ? 0 : rest.until() - System.nanoTime();
        return restLeft > 0 ? Duration.ofNanos(restLeft) : blockedFor.apply(chore);
    }
}

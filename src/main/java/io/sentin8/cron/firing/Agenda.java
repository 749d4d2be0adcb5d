package io.sentin8.cron.firing;

import io.sentin8.cron.db.Session;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * When each chore next comes due, as the database last told. It is only a hint for when to wake and where to look:
 * every decision is taken again under the schedule's lock.
 */
final class Agenda {
    private static final String SURVEY = """
            select env, case when paused then 'resume' else 'claim' end as kind, '' as target, due_at
            from cron.due_schedules('infinity', ?, ?)
            union all
            select env, case when status = 'running' then 'rescue' else 'start' end, target, due_at
            from cron.due_jobs('infinity', ?, ?)""";

    private static final Duration FAR = Duration.ofHours(1);
    private static final long FIRST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long LONGEST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    record Entry(Chore chore, Instant dueAt) {}

    /** A chore that got nowhere, because others hold its schedules, is left alone for a growing while. */
    private record Rest(long until, long length) {}

    private Map<Environment, List<Entry>> entries = new HashMap<>();
    private final Map<Environment, Long> lastServed = new HashMap<>();
    private final Map<Chore, Rest> resting = new HashMap<>();
    private long turns;

    void surveyAll(Session session) {
        entries = survey(session, "", "~").stream()
                .collect(
                        Collectors.groupingBy(entry -> entry.chore().environment(), HashMap::new, Collectors.toList()));
        lastServed.keySet().retainAll(entries.keySet());
        resting.keySet().removeIf(chore -> !entries.containsKey(chore.environment()));
    }

    static List<Entry> survey(Session session, Environment environment) {
        return survey(session, environment.id(), environment.id());
    }

    private static List<Entry> survey(Session session, String first, String last) {
        return session.query(
                SURVEY,
                row -> new Entry(
                        new Chore(
                                new Environment(row.text("env")),
                                row.word("kind", Chore.Kind.class),
                                row.text("target")),
                        row.instant("due_at")),
                first,
                last,
                first,
                last);
    }

    void update(Environment environment, List<Entry> surveyed) {
        entries.put(environment, surveyed);
    }

    void served(Chore chore, boolean gotSomewhere) {
        lastServed.put(chore.environment(), ++turns);
        if (gotSomewhere) {
            resting.remove(chore);
        } else {
            Rest last = resting.get(chore);
            long length = last == null ? FIRST_REST_NANOS : Math.min(2 * last.length(), LONGEST_REST_NANOS);
            resting.put(chore, new Rest(System.nanoTime() + length, length));
        }
    }

    void endRests() {
        resting.clear();
    }

    /** The chores that can be done now, those of the environment that has waited longest for its turn first. */
    List<Chore> due(Instant until, Function<Chore, Duration> blockedFor) {
        return all().filter(entry -> waitFor(entry, until, blockedFor).isZero())
                .map(Entry::chore)
                .sorted(Comparator.comparing((Chore chore) -> lastServed.getOrDefault(chore.environment(), 0L))
                        .thenComparing(chore -> chore.environment().id())
                        .thenComparing(Chore::kind))
                .toList();
    }

    Optional<Duration> untilNext(Instant now, Function<Chore, Duration> blockedFor) {
        return all().map(entry -> waitFor(entry, now, blockedFor)).min(Comparator.naturalOrder());
    }

    private Stream<Entry> all() {
        return entries.values().stream().flatMap(List::stream);
    }

    private Duration waitFor(Entry entry, Instant now, Function<Chore, Duration> blockedFor) {
        if (entry.dueAt().isAfter(now)) {
            return entry.dueAt().isAfter(now.plus(FAR)) ? FAR : Duration.between(now, entry.dueAt());
        }
        Rest rest = resting.get(entry.chore());
        long restLeft = rest == null ? 0 : rest.until() - System.nanoTime();
        return restLeft > 0 ? Duration.ofNanos(restLeft) : blockedFor.apply(entry.chore());
    }
}

package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.fields;

import io.sentin8.cron.job.Attempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;

/** Holds the evidence of a run against the promises. It works out each schedule's slots by itself, from the feed. */
final class Checker {
    private final Evidence evidence;
    private final Map<UUID, Evidence.Entry> jobs;
    private final Map<String, List<String>> violations = new TreeMap<>();

    private Checker(Evidence evidence) {
        this.evidence = evidence;
        this.jobs = evidence.history().stream()
                .collect(Collectors.toMap(Evidence.Entry::id, entry -> entry, (one, twin) -> one));
    }

    /** Examples, by the rule that they break. */
    static Map<String, List<String>> violations(Evidence evidence) {
        Checker checker = new Checker(evidence);
        Map<UUID, List<Evidence.Entry>> history = grouped(evidence.history(), Evidence.Entry::schedule);
        Map<UUID, List<Evidence.Event>> events = grouped(evidence.events(), Evidence.Event::schedule);
        Map<UUID, List<Delivery>> deliveries = grouped(evidence.deliveries(), Delivery::schedule);
        evidence.versions().forEach((id, version) -> {
            List<JsonNode> versions = events.getOrDefault(id, List.of()).stream()
                    .map(Evidence.Event::definition)
                    .filter(Objects::nonNull)
                    .toList();
            List<Evidence.Entry> entries = history.getOrDefault(id, List.of());
            checker.checkEvents(id, version, versions, entries, events.getOrDefault(id, List.of()));
            checker.checkSlots(id, versions, entries);
            checker.checkDeliveries(entries, deliveries.getOrDefault(id, List.of()));
            if (!versions.isEmpty() && !fields(versions.get(0), "overlap").equals("allow")) {
                checker.checkOverlap(deliveries.getOrDefault(id, List.of()));
            }
        });
        evidence.stops().forEach(stop -> checker.checkStop(stop, history.getOrDefault(stop.schedule(), List.of())));
        checker.require(
                evidence.events().stream().map(Evidence.Event::id).distinct().count()
                        == checker.evidence.events().size(),
                "event twice",
                () -> "in the feed");
        return checker.violations;
    }

    private static <T, K> Map<K, List<T>> grouped(List<T> items, Function<T, K> key) {
        return items.stream().collect(Collectors.groupingBy(key));
    }

    private void require(boolean holds, String rule, Supplier<Object> example) {
        if (!holds
                && violations.computeIfAbsent(rule, first -> new ArrayList<>()).size() < 5) {
            violations.get(rule).add(example.get().toString());
        }
    }

    /** The entries must cover the slots exactly, each once. */
    private void checkSlots(UUID id, List<JsonNode> versions, List<Evidence.Entry> entries) {
        NavigableSet<Instant> unaccounted = slots(versions);
        for (Evidence.Entry entry : entries) {
            require(!entry.status().matches("queued|pending|running"), "left open", () -> entry);
            if (entry.trigger().equals("schedule")) {
                Set<Instant> covered = unaccounted.subSet(entry.firstSlot(), true, entry.lastSlot(), true);
                require(covered.size() == entry.slots(), "slot twice, or no slot", () -> entry);
                covered.clear();
            }
        }
        require(unaccounted.isEmpty(), "slot vanished", () -> id + " " + unaccounted.first());
    }

    /** A version's slots lie after it was made, and up to the next version. A new interval also has the one it is made in. */
    private static NavigableSet<Instant> slots(List<JsonNode> versions) {
        NavigableSet<Instant> slots = new TreeSet<>();
        for (int index = 0; index < versions.size(); index++) {
            JsonNode version = versions.get(index);
            if (version.has("run_at")) {
                slots.add(instant(version, "run_at"));
            } else if (!fields(version, "status").equals("deleted")) {
                long length = version.path("interval_ms").asLong(60_000);
                long made = instant(version, "updated_at").toEpochMilli();
                Instant end =
                        index + 1 < versions.size() ? instant(versions.get(index + 1), "updated_at") : Instant.now();
                if (!version.path("ends_at").isNull()) {
                    end = Collections.min(List.of(end, instant(version, "ends_at")));
                }
                long first = made - made % length + (index == 0 && version.has("interval_ms") ? 0 : length);
                for (long slot = first; slot <= end.toEpochMilli(); slot += length) {
                    slots.add(Instant.ofEpochMilli(slot));
                }
            }
        }
        return slots;
    }

    private static Instant instant(JsonNode thing, String field) {
        return Instant.parse(fields(thing, field));
    }

    private void checkDeliveries(List<Evidence.Entry> entries, List<Delivery> deliveries) {
        grouped(deliveries.stream().filter(Delivery::ofSlot).toList(), Delivery::slot)
                .forEach((slot, same) -> require(
                        same.stream().map(Delivery::key).distinct().count() == 1, "two keys for a slot", () -> same));
        for (Delivery delivery : deliveries) {
            require(!delivery.arrived().isBefore(delivery.slot()), "early", () -> delivery);
            require(attemptOf(delivery).isPresent(), "call that the history lacks", () -> delivery);
        }
        grouped(deliveries, delivery -> List.of(delivery.job(), delivery.attempt()))
                .forEach((attempt, same) -> require(
                        same.size() == 1 || (same.size() == 2 && same.get(0).answer() == Delivery.Answer.NONE),
                        "attempt sent twice",
                        () -> same));
        Set<UUID> succeeded = deliveries.stream()
                .filter(Delivery::succeeded)
                .map(Delivery::job)
                .collect(Collectors.toSet());
        entries.forEach(entry -> require(
                !entry.status().equals("completed") || succeeded.contains(entry.id()),
                "completed without a call",
                () -> entry));
    }

    private Optional<Attempt> attemptOf(Delivery delivery) {
        return Optional.ofNullable(jobs.get(delivery.job()))
                .flatMap(job ->
                        job.attempts().stream().skip(delivery.attempt() - 1).findFirst());
    }

    /** A call that the service had given up, by its timeout or its lease, may still be at work in the owner. */
    private void checkOverlap(List<Delivery> deliveries) {
        List<Delivery> kept = deliveries.stream()
                .filter(delivery ->
                        !attemptOf(delivery).map(Attempt::reason).orElse("").matches("timeout|lease_expired"))
                .sorted(Comparator.comparing(Delivery::arrived))
                .toList();
        for (int index = 1; index < kept.size(); index++) {
            List<Delivery> pair = kept.subList(index - 1, index + 1);
            require(!pair.get(1).arrived().isBefore(pair.get(0).ended()), "overlap", () -> pair);
        }
    }

    private void checkStop(Workload.Stop stop, List<Evidence.Entry> entries) {
        entries.forEach(entry -> entry.attempts()
                .forEach(attempt -> require(
                        !attempt.startedAt().isAfter(stop.from())
                                || attempt.startedAt().isAfter(stop.until()),
                        "started while stopped",
                        () -> stop + " " + entry)));
    }

    private void checkEvents(
            UUID id,
            long lastVersion,
            List<JsonNode> versions,
            List<Evidence.Entry> entries,
            List<Evidence.Event> events) {
        List<Long> told = versions.stream()
                .map(version -> version.path("version").asLong())
                .distinct()
                .toList();
        require(
                told.equals(LongStream.rangeClosed(1, lastVersion).boxed().toList()),
                "change without its event",
                () -> id + " " + told);
        Map<UUID, List<Evidence.Event>> byJob =
                grouped(events.stream().filter(event -> event.job() != null).toList(), Evidence.Event::job);
        for (Evidence.Entry entry : entries) {
            List<String> expected =
                    new ArrayList<>(entry.trigger().equals("replay") ? List.of("dlq:republished") : List.of());
            long abandoned = entry.attempts().stream()
                    .filter(attempt -> "abandoned".equals(attempt.reason()))
                    .count();
            expected.addAll(Collections.nCopies(entry.retries() + (int) abandoned, "job:retried"));
            expected.add((entry.status().matches("completed|failed") ? "schedule:" : "job:") + entry.status());
            List<String> types = byJob.getOrDefault(entry.id(), List.of()).stream()
                    .map(Evidence.Event::type)
                    .filter(type -> !type.equals("dlq:discarded"))
                    .toList();
            require(types.equals(expected), "job without its events", () -> entry + " " + types);
        }
        require(jobs.keySet().containsAll(byJob.keySet()), "event without its job", () -> id);
    }
}

package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.patiently;

import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Documents;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One environment's clients: an operator who keeps changing things, a worker, and a reader of the feed. */
final class Workload {
    static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** No attempt may start from when a pause or delete was answered until a resume was sent. */
    record Stop(UUID schedule, Instant from, Instant until) {}

    final String environment;
    final Queue<Stop> stops = new ConcurrentLinkedQueue<>();
    final List<Evidence.Event> events = new ArrayList<>();
    final Queue<String> serverErrors = new ConcurrentLinkedQueue<>();
    final AtomicInteger changes = new AtomicInteger();
    private final Cluster cluster;
    private final MoodyOwner owner;
    private final Random random;
    private final List<UUID> schedules = new ArrayList<>();
    private final Map<UUID, Instant> stoppedAt = new HashMap<>();
    private String cursor = "";
    private int names;

    Workload(String environment, Cluster cluster, MoodyOwner owner, long seed, int count) {
        this.environment = environment;
        this.cluster = cluster;
        this.owner = owner;
        this.random = new Random(seed);
        api().send("PUT", "targets/owner", "{'url_prefix': '" + owner.url() + "', 'max_concurrency': 200}")
                .expect(201);
        String batch =
                Stream.generate(() -> definition(recurring())).limit(count).collect(Collectors.joining(","));
        items(api().post("schedules/batch", "{'schedules': [" + batch + "]}").expect(200))
                .forEach(made -> schedules.add(id(made)));
    }

    private Client api() {
        return cluster.client(environment);
    }

    private String recurring() {
        return random.nextInt(20) == 0
                ? "'schedule_type': 'cron', 'cron_expression': '* * * * *'"
                : "'schedule_type': 'interval', 'interval_ms': " + (1_000 + 100 * random.nextInt(15));
    }

    private String definition(String timing) {
        return "{'name': 'load-%d', %s, 'target_config': %s, 'overlap': '%s', 'max_retries': %d, 'retry_base_ms': 200, 'timeout_ms': %d, 'jitter_ms': %d, 'max_lateness_ms': %s}"
                .formatted(
                        names++,
                        timing,
                        random.nextInt(10) == 0
                                ? "{'queue': 'work', 'job_type': 'any'}"
                                : "{'base_url': '" + owner.url() + "'}",
                        List.of("skip", "queue", "allow").get(random.nextInt(3)),
                        random.nextInt(3),
                        TIMEOUT.toMillis(),
                        random.nextInt(4) == 0 ? 700 : 0,
                        random.nextInt(8) == 0 ? "1500" : "null");
    }

    /** A change holds only for the version that was read, so one that a frozen node carries out late does no harm. */
    void changeSomething() {
        UUID id = !stoppedAt.isEmpty() && random.nextInt(4) == 0
                ? stoppedAt.keySet().iterator().next()
                : schedules.get(random.nextInt(schedules.size()));
        JsonNode schedule = attempt("GET", "schedules/" + id, "").orElse(null);
        if (schedule == null) {
            return;
        }
        int choice = random.nextInt(12);
        if (fields(schedule, "status").equals("deleted")) {
            endStop(id, Instant.MAX);
            schedules.remove(id);
        } else if (fields(schedule, "status").equals("paused")) {
            endStop(id, Instant.now());
            change(schedule, "PATCH", "{'status': 'active'}");
        } else if (choice < 3) {
            change(schedule, choice == 0 ? "DELETE" : "PATCH", choice == 0 ? "" : "{'status': 'paused'}")
                    .ifPresent(done -> stoppedAt.put(id, Instant.now()));
            if (choice == 0) {
                attempt("POST", "schedules", definition(recurring())).ifPresent(made -> schedules.add(id(made)));
            }
        } else if (choice < 6) {
            change(schedule, "PATCH", "{" + (choice == 3 ? recurring() : "'payload': " + random.nextInt()) + "}");
        } else if (choice < 8) {
            attempt(
                    "POST",
                    "schedules",
                    definition("'run_at': '" + Instant.now().plusMillis(random.nextInt(3_000)) + "'"));
        } else if (choice < 9) {
            attempt("POST", "schedules/" + id + "/run", "");
        } else {
            attempt("GET", "dlq?limit=1", "")
                    .flatMap(page -> items(page).stream().findFirst())
                    .filter(letter -> attempt("POST", "dlq/" + id(letter) + "/republish", "")
                            .isEmpty())
                    .ifPresent(letter -> attempt("DELETE", "dlq/" + id(letter), ""));
        }
        changes.incrementAndGet();
    }

    private void endStop(UUID id, Instant until) {
        Optional.ofNullable(stoppedAt.remove(id)).ifPresent(from -> stops.add(new Stop(id, from, until)));
    }

    private Optional<JsonNode> change(JsonNode schedule, String method, String body) {
        return attempt(method, "schedules/" + id(schedule), body, "If-Match", fields(schedule, "version"));
    }

    /** Resumes every schedule and gives it an end. One that has no slot left before that is deleted. */
    void windDown() {
        List.copyOf(stoppedAt.keySet()).forEach(id -> endStop(id, Instant.now()));
        for (String status : List.of("paused", "active")) {
            String page = "";
            while (!page.endsWith("=null")) {
                JsonNode reply = patiently()
                        .until(attemptOf("schedules?status=" + status + page), Optional::isPresent)
                        .orElseThrow();
                items(reply).stream()
                        .filter(schedule -> !schedule.has("run_at")
                                && schedule.path("ends_at").isNull())
                        .forEach(schedule -> patiently()
                                .until(() -> change(
                                                schedule,
                                                "PATCH",
                                                "{'status': 'active', 'ends_at': '"
                                                        + Instant.now().plusSeconds(5) + "'}")
                                        .or(() -> attempt("DELETE", "schedules/" + id(schedule), ""))
                                        .isPresent()));
                page = "&cursor=" + fields(reply, "next_cursor");
            }
        }
    }

    private Callable<Optional<JsonNode>> attemptOf(String path) {
        return () -> attempt("GET", path, "");
    }

    void work() {
        List<JsonNode> jobs = attempt("POST", "queues/work/lease", "{'max': 200, 'wait_ms': 500}")
                .map(Documents::items)
                .orElse(List.of());
        Instant arrived = Instant.now();
        jobs.forEach(job -> owner.log.add(
                Delivery.of(job, fields(job, "id"), fields(job, "attempt"), arrived, Delivery.Answer.SUCCESS)));
        if (!jobs.isEmpty()) {
            attempt(
                    "POST",
                    "queues/work/complete",
                    jobs.stream()
                            .map(job ->
                                    "{'id': '%s', 'lease_token': '%s'}".formatted(id(job), fields(job, "lease_token")))
                            .collect(Collectors.joining(",", "{'jobs': [", "]}")));
        }
    }

    /** Answers whether the feed may have more. */
    synchronized boolean readFeed() {
        return attempt("GET", "events" + cursor, "")
                .map(page -> {
                    cursor = "?cursor=" + fields(page, "next_cursor");
                    return events.addAll(
                            items(page).stream().map(Evidence.Event::of).toList());
                })
                .orElse(true);
    }

    /** Empty if the request was refused, or its fate is unknown. */
    private Optional<JsonNode> attempt(String method, String path, String body, String... headers) {
        try {
            Client.Reply reply = api().send(method, path, body, headers);
            if (reply.status() == 500) {
                serverErrors.add(method + " " + path);
            }
            return Optional.of(reply)
                    .filter(answered -> answered.status() < 300)
                    .map(Client.Reply::json);
        } catch (CompletionException unanswered) {
            return Optional.empty();
        }
    }
}

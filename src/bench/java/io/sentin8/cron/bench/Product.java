package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.json.Json;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Programs;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The packaged product, with its defaults, driven through its public API. */
final class Product implements Contender, AutoCloseable {
    static final String MAIN_ENVIRONMENT = environment(0);

    private static final int BATCH = 1_000;

    /** An interval's slots are its multiples from the epoch. So a burst's due time is this slot of a very long one. */
    private static final int RARE_SLOT = 100;

    /** No single call of the API stops so many schedules. Answers whether some are still to be stopped. */
    private static final String STOP = """
            with stopped as (update cron.schedule_state set due_at = null, next_slot = null %s where (env, id) in (
                select env, id from cron.schedule_state where due_at < now() + interval '1 minute' for update skip locked))
            select exists (select from cron.schedule_state where due_at < now() + interval '1 minute')""";

    private static final String HAS_WAKE_AT =
            "select exists (select from pg_attribute where attrelid = 'cron.schedule_state'::regclass and attname = 'wake_at')";

    private static final String OPEN_JOBS =
            "select exists (select from cron.open_job where schedule_name like '%s.%%' and scheduled_for <= '%s')";

    final Distribution distribution;

    private final CookieManager cookies = new CookieManager();
    final HttpClient http = HttpClient.newBuilder()
            .cookieHandler(cookies)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Listener listener = new Listener("127.0.0.1", Listener.freePort(0));
    private final Set<String> withTarget = ConcurrentHashMap.newKeySet();
    private final String receiverUrl;
    private final String token;
    private final Database database;
    private final Map<String, String> settings = new HashMap<>();
    private Process launcher;

    /** Has the distribution set up the database, and then runs the command. Closing it removes the database too. */
    Product(
            Distribution distribution,
            Database database,
            String receiverUrl,
            Map<String, String> more,
            String... command)
            throws IOException {
        this.distribution = distribution;
        this.database = database;
        this.receiverUrl = receiverUrl;
        SigningKey key = SigningKey.loadOrCreate(database.folder);
        token = key.sign(
                SigningKey.claims("benchmark", List.of(Role.PLATFORM, Role.WORKER), List.of(), Duration.ofDays(1))
                        .build());
        settings.putAll(key.trustSettings());
        settings.put("CRON_DB_URL", database.service.url());
        settings.put("CRON_DB_USER", database.service.user());
        settings.put("CRON_DB_PASSWORD", database.service.password());
        settings.put("CRON_DB_ADMIN_USER", database.owner.user());
        settings.put("CRON_DB_ADMIN_PASSWORD", database.owner.password());
        settings.put("CRON_DATA_DIR", database.folder.path().toString());
        settings.put("CRON_DEV_CALLBACK_TOKEN", Receiver.BEARER);
        settings.put("CRON_SHUTDOWN_MS", "0");
        settings.put("CRON_HTTP_HOST", listener.host());
        settings.put("CRON_HTTP_PORT", String.valueOf(listener.port()));
        settings.putAll(more);
        distribution.launch(settings, "init-db").onExit().join();
        launcher = distribution.launch(settings, command);
    }

    void restart(String... command) throws IOException {
        Distribution.stop(launcher);
        database.startAgain();
        launcher = distribution.launch(settings, command);
    }

    static String environment(int tenant) {
        return "tenant-" + tenant;
    }

    @Override
    public String name() {
        return distribution.name();
    }

    @Override
    public ProcessHandle node() {
        return Programs.nodeOf(launcher);
    }

    @Override
    public Database database() {
        return database;
    }

    /** Cron times are whole minutes, and an interval's slots are its multiples. */
    @Override
    public Instant firstDue(Load load, Instant earliest) {
        long grid = load.repeats() ? load.periodMillis() : load.periodMillis() == Load.DAILY ? 60_000 : RARE_SLOT;
        return Instant.ofEpochMilli((earliest.toEpochMilli() / grid + 1) * grid);
    }

    /** Deals the schedules out to the environments. A single environment's go in two halves at once. */
    @Override
    public void register(Load load) {
        addTargets(load.environments());
        int shares = Math.max(2, load.environments());
        Parallel.forEach(
                IntStream.range(0, shares),
                share -> register(
                        load,
                        environment(share % load.environments()),
                        IntStream.iterate(share, index -> index < load.count(), index -> index + shares),
                        Map.of()));
    }

    /** Gives so many environments the receiver as a target, if they lack it. */
    void addTargets(int environments) {
        Parallel.forEach(IntStream.range(0, environments), tenant -> addTarget(environment(tenant)));
    }

    private void addTarget(String environment) {
        if (withTarget.add(environment)) {
            putTarget(environment, "receiver", "", IN_FLIGHT);
        }
    }

    /** Registers some of the load's schedules, with these fields in place of the usual ones. */
    void register(Load load, String environment, IntStream indexes, Map<String, Object> overrides) {
        if (!load.id().startsWith(Load.EMPTY)) {
            addTarget(environment);
        }
        List<Map<String, Object>> batch = new ArrayList<>();
        int size = overrides.containsKey("payload") ? 10 : BATCH;
        for (Iterator<Integer> rest = indexes.iterator(); rest.hasNext(); ) {
            Map<String, Object> definition = definition(load, rest.next());
            definition.putAll(overrides);
            batch.add(definition);
            if (batch.size() == size || !rest.hasNext()) {
                call("POST", "schedules/batch?", environment, Map.of("schedules", batch));
                batch.clear();
            }
        }
    }

    void putTarget(String environment, String name, String path, int concurrency) {
        call(
                "PUT",
                "targets/" + name + "?",
                environment,
                Map.of("url_prefix", receiverUrl + path, "max_concurrency", concurrency));
    }

    Map<String, Object> definition(Load load, int index) {
        Map<String, Object> definition = new HashMap<>(Map.of(
                "name", load.name(index),
                "labels", Map.of("shard", load.id() + "-" + index % 1_000),
                "target_config",
                        load.id().startsWith(Load.EMPTY)
                                ? Map.of("queue", Worker.QUEUE, "job_type", "nothing")
                                : Map.of("base_url", receiverUrl),
                "payload", Map.of("kind", "benchmark")));
        OffsetDateTime due = load.due(index).atOffset(ZoneOffset.UTC);
        if (load.periodMillis() == 0) {
            definition.put("run_at", due.toInstant());
        } else if (load.periodMillis() == Load.DAILY) {
            definition.put("cron_expression", due.getMinute() + " " + due.getHour() + " * * *");
        } else if (load.periodMillis() == Load.RARELY) {
            definition.putAll(Map.of("interval_ms", load.firstDueMillis() / RARE_SLOT, "starts_at", due.toInstant()));
        } else {
            // It ends a slot after the counted ones, so that none of those bears the work of finishing the schedule.
            definition.putAll(Map.of(
                    "interval_ms",
                    load.periodMillis(),
                    "starts_at",
                    due.toInstant(),
                    "ends_at",
                    load.endOf(load.slots())));
        }
        return definition;
    }

    /** The path ends in {@code ?} or {@code &}. */
    HttpRequest request(String method, String path, String environment, byte[] body) {
        return request(method, path + "target_env_id=" + environment, body);
    }

    private HttpRequest request(String method, String path, byte[] body) {
        return HttpRequest.newBuilder(URI.create(listener.url() + "/v1/" + path))
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
    }

    String call(String method, String path, String environment, @Nullable Object body) {
        return new String(
                send(request(method, path, environment, body == null ? new byte[0] : Json.bytes(body))), UTF_8);
    }

    /** Moves the clock of a node that runs under {@code local --clock}, and fires what is due. */
    void tick(Instant now) {
        send(request("POST", "tick", Json.bytes(Map.of("now", now))));
    }

    /** A page of the console, in the main environment. */
    byte[] page(String link) {
        if (cookies.getCookieStore().getCookies().isEmpty()) {
            send(HttpRequest.newBuilder(URI.create(listener.url() + "/session"))
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString("token=" + token))
                    .build());
        }
        return send(HttpRequest.newBuilder(URI.create(listener.url() + "/" + link + "env=" + MAIN_ENVIRONMENT))
                .build());
    }

    byte[] send(HttpRequest request) {
        try {
            HttpResponse<byte[]> reply = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
            if (reply.statusCode() >= 300 && !request.uri().getPath().equals("/session")) {
                throw new IllegalStateException(request + ": " + new String(reply.body(), UTF_8));
            }
            return reply.body();
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(request.toString(), failure);
        }
    }

    @Override
    public boolean hasRecorded(Load load) {
        return !hasOpenJobs(load, load.lastDue());
    }

    private boolean hasOpenJobs(Load load, Instant dueBy) {
        return database.isTrue(OPEN_JOBS.formatted(load.id(), dueBy.plusMillis(1)));
    }

    /** Only a repeating load needs to be stopped, and the node does not poll. */
    @Override
    public void rest(Load load) {
        if (load.repeats()) {
            String stop = STOP.formatted(database.isTrue(HAS_WAKE_AT) ? ", wake_at = null" : "");
            Track.waitUntil(
                    Instant.now().plusSeconds(120), () -> !database.isTrue(stop) && !hasOpenJobs(load, Instant.now()));
        }
    }

    @Override
    public void close() throws IOException {
        Distribution.stop(launcher);
        database.close();
    }
}

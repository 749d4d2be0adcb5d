package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.json.Json;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.settings.DatabaseLogin;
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

/** The packaged product, run by {@code serve} with its defaults and driven through its public API alone. */
final class Product implements Contender, AutoCloseable {
    static final String COMMAND = "target/dist/bin/sentin8-cron";
    static final String MAIN_ENVIRONMENT = "tenant-0";

    private static final int BATCH = 1_000;

    private final CookieManager cookies = new CookieManager();
    final HttpClient http = HttpClient.newBuilder()
            .cookieHandler(cookies)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Listener listener = new Listener("127.0.0.1", Listener.freePort(0));
    private final Set<String> withTarget = ConcurrentHashMap.newKeySet();
    private final String receiverUrl;
    private final String token;
    private final String database;
    private final Process launcher;

    Product(DatabaseLogin login, SigningKey key, String receiverUrl, Map<String, String> more) throws IOException {
        database = login.url().substring(login.url().lastIndexOf('/') + 1);
        this.receiverUrl = receiverUrl;
        token = key.sign(
                SigningKey.claims("benchmark", List.of(Role.PLATFORM, Role.WORKER), List.of(), Duration.ofDays(1))
                        .build());
        Map<String, String> settings = new HashMap<>(key.trustSettings());
        settings.putAll(Map.of(
                "CRON_DB_URL",
                login.url(),
                "CRON_DB_USER",
                login.user(),
                "CRON_DB_PASSWORD",
                login.password(),
                "CRON_DEV_CALLBACK_TOKEN",
                Receiver.BEARER,
                "CRON_SHUTDOWN_MS",
                "0",
                "CRON_HTTP_HOST",
                listener.host(),
                "CRON_HTTP_PORT",
                String.valueOf(listener.port())));
        settings.putAll(more);
        launcher = launch("serve", settings);
    }

    /** Returns once the command says that it is running. */
    static Process launch(String command, Map<String, String> settings) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(COMMAND, command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(settings);
        Process process = builder.start();
        if (process.inputReader(UTF_8).readLine() == null) {
            throw new IOException("sentin8-cron " + command + " did not start");
        }
        return process;
    }

    @Override
    public String name() {
        return "Sentin8 Cron";
    }

    @Override
    public String database() {
        return database;
    }

    /** Cron times are whole minutes, and an interval's slots are its multiples. */
    @Override
    public Instant firstDue(Load load, Instant earliest) {
        long grid = load.periodMillis() == Load.DAILY ? 60_000 : Math.max(1, load.periodMillis());
        return Instant.ofEpochMilli((earliest.toEpochMilli() / grid + 1) * grid);
    }

    @Override
    public void register(Load load) {
        for (int tenant = 0; tenant < load.environments(); tenant++) {
            register(
                    load,
                    "tenant-" + tenant,
                    IntStream.iterate(tenant, index -> index < load.count(), index -> index + load.environments()),
                    Map.of());
        }
    }

    /** Registers some of the load's schedules, with these fields in place of the usual ones. */
    void register(Load load, String environment, IntStream indexes, Map<String, Object> overrides) {
        if (withTarget.add(environment)) {
            putTarget(environment, "receiver", "", IN_FLIGHT);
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
                                ? Map.of("queue", Workforce.QUEUE, "job_type", "nothing")
                                : Map.of("base_url", receiverUrl),
                "payload", Map.of("kind", "benchmark")));
        OffsetDateTime due = load.due(index).atOffset(ZoneOffset.UTC);
        if (load.periodMillis() == 0) {
            definition.put("run_at", due.toInstant());
        } else if (load.periodMillis() == Load.DAILY) {
            definition.put("cron_expression", due.getMinute() + " " + due.getHour() + " * * *");
        } else {
            definition.putAll(Map.of(
                    "interval_ms", load.periodMillis(), "starts_at", due.toInstant(), "ends_at", load.lastDue()));
        }
        return definition;
    }

    /** The path ends in {@code ?} or {@code &}. */
    HttpRequest request(String method, String path, String environment, @Nullable Object body) {
        return HttpRequest.newBuilder(URI.create(listener.url() + "/v1/" + path + "target_env_id=" + environment))
                .header("Authorization", "Bearer " + token)
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)))
                .build();
    }

    String call(String method, String path, String environment, @Nullable Object body) {
        return send(request(method, path, environment, body));
    }

    /** A page of the console, in the main environment. */
    String page(String link) {
        if (cookies.getCookieStore().getCookies().isEmpty()) {
            send(HttpRequest.newBuilder(URI.create(listener.url() + "/session"))
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString("token=" + token))
                    .build());
        }
        return send(HttpRequest.newBuilder(URI.create(listener.url() + "/" + link + "env=" + MAIN_ENVIRONMENT))
                .build());
    }

    private String send(HttpRequest request) {
        try {
            HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (reply.statusCode() >= 300 && !request.uri().getPath().equals("/session")) {
                throw new IllegalStateException(request + ": " + reply.body());
            }
            return reply.body();
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(request.toString(), failure);
        }
    }

    @Override
    public String unrecorded(Load load) {
        return "select exists (select from cron.open_job where schedule_name like '" + load.id() + ".%')";
    }

    /** Its loads end by themselves, and it does not poll. */
    @Override
    public void rest() {}

    ProcessHandle node() {
        return Programs.nodeOf(launcher);
    }

    @Override
    public void close() {
        launcher.destroy();
        launcher.onExit().join();
    }
}

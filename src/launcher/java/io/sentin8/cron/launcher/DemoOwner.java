package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sentin8.cron.cli.Answer;
import io.sentin8.cron.cli.ApiClient;
import io.sentin8.cron.cli.Arguments;
import io.sentin8.cron.cli.Stop;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.tenant.Role;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A sample owning service: it registers its schedules as any service would, checks the bearer, and prints each call. */
final class DemoOwner implements AutoCloseable {
    private static final int USUAL_PORT = 8099;

    private final HttpServer server;
    private final byte[] authorization;

    DemoOwner(String bearer) throws IOException {
        authorization = ("Bearer " + bearer).getBytes(UTF_8);
        server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Listener.freePort(USUAL_PORT)), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    private void answer(HttpExchange call) throws IOException {
        try (call) {
            String given = String.valueOf(call.getRequestHeaders().getFirst("Authorization"));
            if (!MessageDigest.isEqual(authorization, given.getBytes(UTF_8))) {
                call.sendResponseHeaders(401, -1);
                return;
            }
            JsonNode envelope = Json.read(new String(call.getRequestBody().readAllBytes(), UTF_8), JsonNode.class);
            int status = call.getRequestURI().getPath().equals("/broken") ? 503 : 200;
            System.out.printf(
                    "demo owner: %s for %s, attempt %s, answered %d%n",
                    envelope.path("schedule_name").asString(),
                    envelope.path("scheduled_for").asString(),
                    call.getRequestHeaders().getFirst("Cron-Attempt"),
                    status);
            byte[] reply = (status == 200 ? "Done" : "The ledger export is switched off").getBytes(UTF_8);
            call.sendResponseHeaders(status, reply.length);
            call.getResponseBody().write(reply);
        }
    }

    void register(String nodeUrl, SigningKey key) throws IOException {
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        ApiClient api = new ApiClient(
                nodeUrl,
                key.sign(SigningKey.claims("demo-owner", List.of(Role.PLATFORM), List.of(), Duration.ofMinutes(5))
                        .build()),
                "demo");
        // The port may differ from the last run's. The samples move there next.
        offer(api, "PUT", "targets/demo", Map.of("url_prefix", url, "force", true));
        Set<String> existing = new HashSet<>();
        for (Answer old : api.list("schedules", new Arguments().with("name", "demo."), Integer.MAX_VALUE)) {
            existing.add(old.text("name"));
            if (old.get("target_config").has("base_url")) {
                offer(api, "PATCH", "schedules/" + old.text("id"), Map.of("target_config", Map.of("base_url", url)));
            }
        }
        try (InputStream samples = requireNonNull(DemoOwner.class.getResourceAsStream("demo-schedules.json"))) {
            for (Answer schedule : Answer.parse(new String(samples.readAllBytes(), UTF_8).replace("{owner}", url))
                    .items()) {
                if (!existing.contains(schedule.text("name"))) {
                    offer(api, "POST", "schedules", schedule);
                }
            }
        }
        System.out.println("The demo owner listens at " + url + ", the target of the environment demo.");
    }

    /** Users may have changed the samples, and a refusal is no reason to stop their installation. */
    private static void offer(ApiClient api, String method, String path, Object body) {
        try {
            api.send(method, path, body);
        } catch (Stop refusal) {
            System.err.println("The demo owner's " + method + " was refused: " + refusal.getMessage());
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

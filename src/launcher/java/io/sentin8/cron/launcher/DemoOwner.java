package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.tenant.Role;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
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
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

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

    void register(String nodeUrl, SigningKey key) throws IOException, InterruptedException {
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        Client api = new Client(
                nodeUrl,
                key.sign(SigningKey.claims("demo-owner", List.of(Role.PLATFORM), List.of(), Duration.ofMinutes(5))
                        .build()));
        api.call("PUT", "targets/demo?", Json.text(Map.of("url_prefix", url)));
        Set<String> existing = new HashSet<>();
        for (JsonNode old : api.call("GET", "schedules?name=demo.&", "").path("items")) {
            existing.add(old.path("name").asString());
            if (old.path("target_config").has("base_url")) {
                api.call(
                        "PATCH",
                        "schedules/" + old.path("id").asString() + "?",
                        Json.text(Map.of("target_config", Map.of("base_url", url))));
            }
        }
        try (InputStream samples = requireNonNull(DemoOwner.class.getResourceAsStream("demo-schedules.json"))) {
            for (JsonNode schedule :
                    Json.read(new String(samples.readAllBytes(), UTF_8).replace("{owner}", url), JsonNode.class)) {
                if (!existing.contains(schedule.path("name").asString())) {
                    api.call("POST", "schedules?", schedule.toString());
                }
            }
        }
        System.out.println("The demo owner listens at " + url + ", the target of the environment demo.");
    }

    private final class Client {
        private final String nodeUrl;
        private final String token;

        Client(String nodeUrl, String token) {
            this.nodeUrl = nodeUrl;
            this.token = token;
        }

        JsonNode call(String method, String path, String body) throws IOException, InterruptedException {
            HttpResponse<String> reply = client.send(
                    HttpRequest.newBuilder(URI.create(nodeUrl + "/v1/" + path + "target_env_id=demo"))
                            .header("Authorization", "Bearer " + token)
                            .method(method, HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            if (reply.statusCode() >= 300) {
                System.err.println("The demo owner's " + method + " was refused: " + reply.body());
            }
            return Json.read(reply.body(), JsonNode.class);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

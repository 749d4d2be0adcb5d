package io.sentin8.cron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.tenant.Role;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Calls a running node over HTTP, with one token and in one environment. Single quotes in a body stand for double ones.
 * Each reply of the API is checked against the OpenAPI document.
 *
 * @param token null to send none
 * @param environment null to name none
 */
public record Client(
        String url, @Nullable String token, @Nullable String environment) {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(Certificates.CLIENT)
            .build();

    /** The benchmark runs without assertions, and must not time the check of each reply. */
    private static final boolean IN_TEST = Client.class.desiredAssertionStatus();

    /** What a node answered. */
    public record Reply(HttpResponse<String> response) {
        public int status() {
            return response.statusCode();
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        public JsonNode json() {
            return Documents.parse(response.body().isEmpty() ? "null" : response.body());
        }

        public JsonNode expect(int status) {
            assertThat(status()).as(response.request() + " " + response.body()).isEqualTo(status);
            return json();
        }

        public JsonNode success() {
            assertThat(status()).as(response.request() + " " + response.body()).isBetween(200, 299);
            return json();
        }

        /** Checks the form of a problem, and answers its status and detail. */
        public String problem() {
            assertThat(header("Content-Type")).as(response.body()).isEqualTo("application/problem+json");
            return Documents.fields(json(), "status", "detail");
        }
    }

    /** The platform's operator, in a new environment of the node that Arquillian runs. */
    public static Client inNewEnvironment() {
        return new Client("http://127.0.0.1:" + System.getProperty(Deployment.PORT), null, "env-" + UUID.randomUUID())
                .as(Role.PLATFORM);
    }

    public Client as(Role role) {
        return withToken(TestDatabase.KEY.sign(
                SigningKey.claims(role.claim() + "-user", List.of(role), List.of(environment), Duration.ofHours(1))
                        .build()));
    }

    /** With these grants, and no claim that lists environments. */
    public Client granted(String... grants) {
        return withToken(TestDatabase.KEY.sign(SigningKey.claims("granted", List.of(), List.of(), Duration.ofHours(1))
                .claim("groups", List.of(grants))
                .build()));
    }

    public Client withToken(@Nullable String other) {
        return new Client(url, other, environment);
    }

    public Client at(String other) {
        return new Client(other, token, environment);
    }

    /** One of the service's own metrics, without its prefix. */
    public double metric(String name) {
        return get("/metrics")
                .response()
                .body()
                .lines()
                .filter(line -> line.startsWith("sentin8_cron_" + name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }

    public Client in(@Nullable String other) {
        return new Client(url, token, other);
    }

    public Reply get(String path) {
        return send("GET", path, "");
    }

    public List<JsonNode> list(String path) {
        return Documents.items(get(path).expect(200));
    }

    public Reply post(String path, String body) {
        return send("POST", path, body);
    }

    public Reply send(String method, String path, String body, String... headers) {
        return send(method, path, HttpRequest.BodyPublishers.ofString(Documents.quoted(body)), headers);
    }

    /** A path without a leading slash lies under {@code /v1}. */
    public Reply send(String method, String path, HttpRequest.BodyPublisher body, String... headers) {
        String scope = environment == null ? "" : (path.contains("?") ? "&" : "?") + "target_env_id=" + environment;
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(url + (path.startsWith("/") ? "" : "/v1/") + path + scope))
                .timeout(Duration.ofSeconds(90))
                .method(method, body);
        for (int index = 0; index < headers.length; index += 2) {
            request.header(headers[index], headers[index + 1]);
        }
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        if (IN_TEST && response.uri().getPath().contains("/v1/")) {
            OpenApi.check(response);
        }
        return new Reply(response);
    }

    public Client calling(Owner owner) {
        send("PUT", "targets/owner", "{'url_prefix': '" + owner.url() + "'}").expect(201);
        return this;
    }

    public JsonNode create(Owner owner, String name, String members) {
        return post(
                        "schedules",
                        "{'name': '%s', 'target_config': {'base_url': '%s'}, %s}".formatted(name, owner.url(), members))
                .expect(201);
    }

    /** Makes a schedule with one dead letter. The owner must be failing. */
    public UUID failOnce(Owner owner, String name, String members) {
        UUID id = Documents.id(create(owner, name, members + "'cron_expression': '@yearly', 'max_retries': 0"));
        failAgain(id);
        return id;
    }

    public void failAgain(UUID schedule) {
        int before = list("dlq?schedule_id=" + schedule).size();
        post("schedules/" + schedule + "/run", "").expect(202);
        awaitItems("dlq?schedule_id=" + schedule, before + 1);
    }

    public List<JsonNode> awaitItems(String path, int count) {
        return Documents.patiently().until(() -> list(path), items -> items.size() >= count);
    }
}

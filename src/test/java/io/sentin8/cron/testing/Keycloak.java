package io.sentin8.cron.testing;

import io.sentin8.cron.launcher.Listener;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.databind.JsonNode;

/** A real Keycloak on loopback, with the realm of {@code server-config} as it stands. */
public final class Keycloak {
    private static final Path HOME =
            Path.of(System.getProperty("keycloak.home")).toAbsolutePath();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String url;
    private final String password = UUID.randomUUID().toString();
    private final Programs.Run run;

    /** Returns while the server boots. */
    public Keycloak(Programs programs, String consoleUrl) throws IOException {
        int port = Listener.freePort(0);
        url = "http://127.0.0.1:" + port;
        PathUtils.copyFileToDirectory(
                Path.of("server-config/keycloak/sentin8-realm.json"),
                Files.createDirectories(HOME.resolve("data/import")),
                StandardCopyOption.REPLACE_EXISTING);
        run = programs.start(
                Map.of(
                        "KC_BOOTSTRAP_ADMIN_USERNAME",
                        "admin",
                        "KC_BOOTSTRAP_ADMIN_PASSWORD",
                        password,
                        "CRON_PUBLIC_URL",
                        consoleUrl,
                        "JAVA_OPTS_APPEND",
                        "-XX:TieredStopAtLevel=1"),
                HOME + "/bin/kc.sh",
                "start-dev",
                "--import-realm",
                "--db=dev-mem",
                "--cache=local",
                "--http-host=127.0.0.1",
                "--http-port=" + port);
    }

    public void awaitStart() throws IOException {
        run.prints("Listening on");
    }

    public Process process() {
        return run.process();
    }

    public String issuer() {
        return url + "/realms/sentin8";
    }

    /** Calls the realm's admin API. */
    public JsonNode admin(String method, String path, String body) {
        String token = token(
                url + "/realms/master", "grant_type=password&client_id=admin-cli&username=admin&password=" + password);
        return new Client(url, token, null)
                .send(method, "/admin/realms/sentin8" + path, body, "Content-Type", "application/json")
                .success();
    }

    public String token(String realm, String form) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(realm + "/protocol/openid-connect/token"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
        return new Client.Reply(HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                        .join())
                .success()
                .path("access_token")
                .asString();
    }

    /** The id that the admin API knows a thing by. */
    public String idOf(String list, String field, String name) {
        return admin("GET", list, "")
                .valueStream()
                .filter(thing -> thing.path(field).asString().equals(name))
                .findFirst()
                .orElseThrow()
                .path("id")
                .asString();
    }
}

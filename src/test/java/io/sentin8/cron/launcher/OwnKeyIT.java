package io.sentin8.cron.launcher;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Installs as the manual says, with no issuer. The owner is the example, which verifies bearers with a stock library. */
class OwnKeyIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @Test
    @Timeout(value = 4, unit = TimeUnit.MINUTES)
    void theManualsCommandsLeadToAVerifiedCallbackAndAKeyRotationFailsNoCall() throws IOException {
        Programs.installed("curl");
        DatabaseLogin admin = TestDatabase.POSTGRES.createDatabase("own_key");
        int port = Listener.freePort(0);
        String url = "http://127.0.0.1:" + port;
        String ownerPort = String.valueOf(Listener.freePort(0));
        Map<String, String> settings = TestDatabase.settings(admin, port);
        settings.keySet().removeIf(name -> name.matches("MP_JWT_.*|CRON_DEV_.*"));
        settings.putAll(Map.of(
                "DB_OWNER",
                admin.user(),
                "DB_OWNER_PASSWORD",
                admin.password(),
                "CRON_SIGNING_KEY_FILE",
                programs.folder().resolve("keys.json").toString(),
                "CRON_PUBLIC_URL",
                url,
                "OWNER",
                "http://127.0.0.1:" + ownerPort,
                "PATH",
                Programs.DISTRIBUTION + "/bin:" + System.getenv("PATH")));
        Programs.Run owner = programs.runExample(
                        Map.of(
                                "PORT",
                                ownerPort,
                                "ISSUER",
                                url,
                                "JWKS_URL",
                                url + "/.well-known/jwks.json",
                                "AUDIENCE",
                                settings.get("OWNER")),
                        "OwningService")
                .prints("Listening");

        programs.start(settings, "sh", "-ec", "trap 'kill $!; wait' TERM\n" + commandsOfTheManual() + "wait")
                .ready();
        owner.prints("Ran hello");

        Client api = new Client(url, token(settings), "prod");
        String first =
                api.get("/.well-known/jwks.json").json().at("/keys/0/kid").asString();
        assertThat(api.get("/.well-known/openid-configuration")
                        .json()
                        .path("issuer")
                        .asString())
                .isEqualTo(url);
        IntStream.range(0, 50)
                .forEach(number -> api.post(
                                "schedules",
                                "{'name': 'load.%d', 'interval_ms': 1000, 'jitter_ms': 999, 'target_config': {'base_url': '%s'}}"
                                        .formatted(number, settings.get("OWNER")))
                        .expect(201));
        assertThat(programs.run(settings, "keygen").exits(1)).contains("exists, and is left as it is");
        assertThat(programs.run(settings, "keygen", "--retire", first).exits(1)).contains("the only key");
        assertThat(programs.run(settings, "local", "--demo").exits(1)).contains("unset CRON_SIGNING_KEY_FILE");

        programs.run(settings, "keygen", "--rotate").exits(0);
        Client renewed = api.withToken(token(settings));
        awaitMoreCalls(owner);
        api.get("jobs").expect(200);
        programs.run(settings, "keygen", "--retire", first).exits(0);
        awaitMoreCalls(owner);

        api.get("jobs").expect(401);
        assertThat(each(renewed.list("events?limit=1000"), "type"))
                .isNotEmpty()
                .allMatch(type -> type.matches(".*:(created|completed|skipped)"));
        assertThat(renewed.get("/.well-known/jwks.json").response().body()).doesNotContain(first);
    }

    private static String commandsOfTheManual() throws IOException {
        return Pattern.compile("```sh\n(sentin8-cron keygen[^`]*)```")
                .matcher(Files.readString(Path.of("docs/operations.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private String token(Map<String, String> settings) throws IOException {
        return programs.run(settings, "token", "--role", "cron.admin:prod")
                .exits(0)
                .strip();
    }

    private static void awaitMoreCalls(Programs.Run owner) throws IOException {
        long before = owner.output().lines().count();
        patiently().until(() -> owner.output().lines().count() > before + 150);
    }
}

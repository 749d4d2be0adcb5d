package io.sentin8.cron.identity;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.testing.Browser;
import io.sentin8.cron.testing.Certificates;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Keycloak;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One node behind nginx, which speaks TLS for it, with Keycloak as the issuer of every token. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KeycloakIT {
    private static final String PROXY = """
            daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
            http {
              access_log off;
              server {
                listen 127.0.0.1:%1$d ssl; ssl_certificate %2$s; ssl_certificate_key %2$s;
                location / { proxy_pass http://127.0.0.1:%3$d; proxy_set_header X-Forwarded-Proto $scheme; }
              }
            }""";

    @RegisterExtension
    static final Browser browser = new Browser();

    private final Programs programs = new Programs();
    private Keycloak keycloak;
    private Programs.Run node;
    private DatabaseLogin database;
    private String url;

    @BeforeAll
    void start() throws IOException {
        String nginx = Programs.installed("nginx");
        programs.beforeEach(null);
        int proxyPort = Listener.freePort(0);
        url = "https://127.0.0.1:" + proxyPort;
        keycloak = new Keycloak(programs, url);
        database = TestDatabase.POSTGRES.prepare("with_keycloak");
        int port = Listener.freePort(0);
        Path config = Files.writeString(
                programs.folder().resolve("nginx.conf"),
                PROXY.formatted(proxyPort, Certificates.KEY_AND_CERTIFICATE, port));
        programs.start(Map.of(), nginx, "-p", programs.folder().toString(), "-c", config.toString());
        keycloak.awaitStart();
        addUsers();

        Map<String, String> settings = TestDatabase.settings(database, port);
        settings.remove("MP_JWT_VERIFY_PUBLICKEY");
        settings.putAll(Map.of(
                "MP_JWT_VERIFY_ISSUER",
                keycloak.issuer(),
                "MP_JWT_VERIFY_PUBLICKEY_LOCATION",
                keycloak.issuer() + "/protocol/openid-connect/certs",
                "CRON_OAUTH_ISSUER",
                keycloak.issuer(),
                "CRON_OAUTH_REGISTRATION_TOKEN",
                keycloak.admin("POST", "/clients-initial-access", "{'count': 1}")
                        .path("token")
                        .asString(),
                "CRON_OIDC_CLIENT_ID",
                "sentin8-cron-console",
                "CRON_PUBLIC_URL",
                url));
        node = programs.run(settings, "serve").ready();
    }

    private void addUsers() {
        keycloak.admin("POST", "/users", """
                {'username': 'operator', 'firstName': 'Test', 'lastName': 'Operator', 'email': 'operator@example.test', 'enabled': true,
                 'groups': ['prod-admins'], 'credentials': [{'type': 'password', 'value': 'sesame'}]}""");
        keycloak.admin("POST", "/clients", """
                {'clientId': 'deployer', 'secret': 'sesame', 'serviceAccountsEnabled': true, 'defaultClientScopes': ['basic', 'sentin8-cron-api']}""");
        keycloak.admin(
                "PUT",
                "/users/"
                        + keycloak.idOf(
                                "/users?exact=true&username=service-account-deployer",
                                "username",
                                "service-account-deployer")
                        + "/groups/" + keycloak.idOf("/groups", "name", "platform"),
                "");
    }

    @AfterAll
    void stop() throws IOException {
        programs.afterEach(null);
    }

    private static void signIn() {
        browser.follow("#single-sign-on");
        browser.type("#username", "operator");
        browser.type("#password", "sesame");
        browser.follow("#kc-login");
    }

    private Client deployer() {
        return new Client(
                url,
                keycloak.token(
                        keycloak.issuer(), "grant_type=client_credentials&client_id=deployer&client_secret=sesame"),
                "prod");
    }

    @Test
    @Order(1)
    void anOwnerVerifiesTheRegisteredClientsBearerByTheIssuersKeysAndItsOwnAudience() throws IOException, SQLException {
        Client api = deployer();
        String port = String.valueOf(Listener.freePort(0));
        Programs.Run owner = programs.runExample(
                        Map.of(
                                "PORT",
                                port,
                                "ISSUER",
                                keycloak.issuer(),
                                "AUDIENCE",
                                "billing",
                                "JWKS_URL",
                                keycloak.issuer() + "/protocol/openid-connect/certs"),
                        "OwningService")
                .prints("Listening");
        String run = "{'name': '%s', 'run_at': '" + Instant.now()
                + "', 'max_retries': 0, 'target_config': {'base_url': 'http://127.0.0.1:" + port + "'}}";
        String target = "{'url_prefix': 'http://127.0.0.1:" + port + "'%s}";

        api.send("PUT", "targets/billing", target.formatted("")).expect(201);
        api.post("schedules", run.formatted("without-scope")).expect(201);
        assertThat(each(api.awaitItems("jobs?status=failed", 1), "attempts/0/http_status"))
                .containsExactly("401");

        api.send("PUT", "targets/billing", target.formatted(", 'audience': 'billing', 'scope': 'billing'"))
                .expect(200);
        String registered = keycloak.idOf("/clients", "name", "Sentin8 Cron callbacks");
        keycloak.admin(
                "PUT",
                "/clients/" + registered + "/optional-client-scopes/"
                        + keycloak.idOf("/client-scopes", "name", "billing"),
                "");
        api.post("schedules", run.formatted("with-scope")).expect(201);
        owner.prints("Ran with-scope");

        String secret = keycloak.admin("GET", "/clients/" + registered + "/client-secret", "")
                .path("value")
                .asString();
        try (Connection service = database.connect()) {
            assertThat(TestDatabase.column(service, "select client_secret from cron.oauth_client"))
                    .containsExactly(secret);
        }
        assertThat(Stream.of("events", "audit", "jobs", "health", "/metrics")
                        .map(path -> api.get(path).response().body()))
                .noneMatch(reply -> reply.contains(secret));
        assertThat(node.output()).contains("env=prod schedule_id=").doesNotContain(secret, "eyJ");
    }

    @Test
    @Order(2)
    void theRealmsOwnClientHasASecretOfItsOwnAndItsTokensDoNotOpenTheApi() {
        String client = keycloak.idOf("/clients", "clientId", "sentin8-cron-callbacks");
        String secret = keycloak.admin("GET", "/clients/" + client + "/client-secret", "")
                .path("value")
                .asString();
        String bearer = keycloak.token(
                keycloak.issuer(),
                "grant_type=client_credentials&scope=billing&client_id=sentin8-cron-callbacks&client_secret=" + secret);

        assertThat(secret).hasSizeGreaterThan(30);
        assertThat(deployer().withToken(bearer).get("schedules").status()).isEqualTo(401);
    }

    @Test
    @Order(2)
    void aMemberOfTwoGroupsHasEachRoleOnlyInItsOwnEnvironment() {
        keycloak.admin(
                "POST",
                "/clients",
                "{'clientId': 'tester', 'secret': 'sesame', 'serviceAccountsEnabled': true, 'defaultClientScopes': ['basic', 'sentin8-cron-api']}");
        String account = keycloak.idOf(
                "/users?exact=true&username=service-account-tester", "username", "service-account-tester");
        Stream.of("staging-admins", "prod-readers")
                .forEach(group -> keycloak.admin(
                        "PUT", "/users/" + account + "/groups/" + keycloak.idOf("/groups", "name", group), ""));

        Client prod = deployer()
                .withToken(keycloak.token(
                        keycloak.issuer(), "grant_type=client_credentials&client_id=tester&client_secret=sesame"));

        assertThat(Stream.of(
                                prod.get("jobs"),
                                prod.get("audit"),
                                prod.in("staging").get("audit"))
                        .map(Client.Reply::status))
                .containsExactly(200, 403, 200);
    }

    @Test
    @Order(3)
    void theConsoleSignsInOutlastsItsTokenAndSignsOutAtTheIssuer() {
        keycloak.admin("PUT", "", "{'accessTokenLifespan': 4}");
        browser.driver().get(url + "/schedules?env=prod");
        signIn();

        assertThat(browser.driver().getCurrentUrl()).isEqualTo(url + "/schedules?env=prod");
        assertThat(browser.text(".user span") + " " + browser.suggest("env", "p"))
                .isEqualTo("operator [prod]");
        assertThat(browser.cookie().isSecure()).isTrue();

        Instant expired = Instant.now().plusSeconds(5);
        patiently().until(() -> Instant.now().isAfter(expired));
        keycloak.admin("PUT", "", "{'accessTokenLifespan': 300}");
        browser.follow("nav a[href^=audit]");
        assertThat(browser.text("h1")).endsWith("Audit journal");

        browser.find("#sign-out").click();
        browser.follow("#single-sign-on");
        assertThat(browser.find("#username").getAttribute("value")).isEmpty();
        browser.driver().get(url + "/oidc?state=another&code=stolen");
        assertThat(browser.text("#notice")).contains("That sign-in has expired");
    }

    @Test
    @Order(4)
    void theApiFollowsAKeyRotationAndOutlastsAnOutageOfTheIssuer() {
        keycloak.admin("PUT", "", "{'accessTokenLifespan': 4}");
        browser.driver().get(url + "/jobs?env=prod");
        signIn();
        assertThat(browser.text("h1")).endsWith("Jobs");
        browser.driver().get("about:blank"); // an open page would renew its token
        keycloak.admin("PUT", "", "{'accessTokenLifespan': 300}");

        Client before = deployer();
        String old = keycloak.idOf("/components?type=org.keycloak.keys.KeyProvider", "name", "rsa-generated");
        keycloak.admin("POST", "/components", """
                {'name': 'next', 'providerId': 'rsa-generated', 'providerType': 'org.keycloak.keys.KeyProvider', 'config': {'priority': ['200']}}""");
        keycloak.admin("DELETE", "/components/" + old, "");
        Client after = deployer();
        patiently().until(() -> after.get("schedules").status() == 200);
        patiently().until(() -> before.get("schedules").status() == 401);

        // The server may be a child of its start script, and would still renew a token while it stopped gently.
        keycloak.process().descendants().forEach(ProcessHandle::destroyForcibly);
        keycloak.process().destroyForcibly().onExit().join();
        patiently().until(() -> {
            browser.driver().get(url + "/jobs?env=prod");
            return browser.texts("#notice").toString().contains("You are not signed out");
        });
        patiently()
                .until(() -> after.get("schedules").status() == 200
                        && node.output().contains("Cannot read MP_JWT_VERIFY_PUBLICKEY_LOCATION"));
        after.send("PUT", "targets/later", "{'url_prefix': 'http://127.0.0.1:9/later', 'audience': 'later'}")
                .expect(201);
        after.post(
                        "schedules",
                        "{'name': 'later', 'run_at': '" + Instant.now()
                                + "', 'target_config': {'base_url': 'http://127.0.0.1:9/later'}}")
                .expect(201);
        patiently()
                .until(() ->
                        fields(after.get("health").expect(200), "token_service").equals("down"));
        assertThat(each(after.awaitItems("jobs?status=pending", 1), "attempts")).containsExactly("[]");
    }
}

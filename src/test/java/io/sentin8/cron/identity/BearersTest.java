package io.sentin8.cron.identity;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.shown;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.testing.LoggedLines;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BearersTest {
    private static final String NOW = "'run_at': '2100-01-04T10:00:30Z'";

    @RegisterExtension
    final Rig rig = new Rig();

    private final ScriptedIssuer issuer = new ScriptedIssuer();

    @BeforeEach
    void useTheIssuer() {
        rig.stopNodes();
        rig.addNode(Map.of(
                "CRON_OAUTH_ISSUER",
                issuer.url() + "/",
                "CRON_OAUTH_CLIENT_ID",
                "cron",
                "CRON_OAUTH_CLIENT_SECRET",
                "sesame"));
    }

    @AfterEach
    void close() {
        issuer.close();
    }

    @Test
    void eachAudienceGetsOneTokenAndTheDevelopmentTokenIsNeverSent() {
        rig.target(
                rig.access,
                "other",
                "'url_prefix': '" + rig.owner.url() + "/other', 'audience': 'billing', 'scope': 'run'");
        rig.createMany(rig.access, 40, NOW);
        rig.createMany(rig.access, 40, NOW + ", 'target_config': {'base_url': '" + rig.owner.url() + "/other'}");
        rig.tick();

        assertThat(rig.owner.calls()).hasSize(80);
        assertThat(rig.owner.calls().stream()
                        .map(call -> call.uri() + call.header("Authorization"))
                        .distinct())
                .hasSize(2);
        assertThat(bearers()).containsOnly("Bearer token-1", "Bearer token-2");
        assertThat(issuer.requests("/token").stream()
                        .map(call ->
                                Set.of(URLDecoder.decode(call.body(), UTF_8).split("&", -1))))
                .containsExactlyInAnyOrder(
                        Set.of("grant_type=client_credentials", "audience=billing", "scope=run"),
                        Set.of(
                                "grant_type=client_credentials",
                                "audience=" + rig.owner.url(),
                                "resource=" + rig.owner.url()));
    }

    @Test
    void aTokenIsRefreshedAheadOfItsExpiryWithoutAnyJobAsking() {
        issuer.lifeSeconds = 2;
        rig.create(NOW);
        rig.tick();
        issuer.lifeSeconds = 300;
        patiently().until(() -> issuer.requests("/token").size() == 2);
        rig.create(NOW);
        rig.tick();

        assertThat(bearers()).hasSize(2);
        assertThat(issuer.requests("/token")).hasSize(2);
    }

    @Test
    void aRejectedTokenIsReplacedOnceForAllCallsWithinTheirAttempts() {
        rig.owner.behaves(call -> Owner.reply(
                call, call.getRequestHeaders().getFirst("Authorization").endsWith("-1") ? 401 : 200, ""));
        rig.createMany(rig.access, 20, NOW);
        rig.tick();

        assertThat(each(rig.jobs(), "status", "retry_count", "attempts/1"))
                .hasSize(20)
                .containsOnly("completed 0 -");
        assertThat(issuer.requests("/token")).hasSize(2);
    }

    @Test
    void aSecondRejectionIsAFailedAttempt() {
        rig.owner.answers(401, "");
        rig.create(NOW);
        rig.tick();

        assertThat(bearers()).containsExactly("Bearer token-1", "Bearer token-2");
        assertThat(each(rig.jobs(), "status", "retry_count", "attempts/0/http_status"))
                .containsExactly("pending 1 401");
    }

    @ParameterizedTest
    @CsvSource({"503, ''", "429, '{}'", "404, <html>", "200, <html>", "400, '{''error'': ''temporarily_unavailable''}'"
    })
    void anOutageSpendsNoRetryAndShowsInHealth(int status, String body) {
        issuer.instead = exchange -> ScriptedIssuer.answer(exchange, status, body);
        rig.create(NOW + ", 'max_retries': 0");
        rig.tick();

        assertThat(each(rig.jobs(), "status", "attempts")).containsExactly("pending []");
        assertThat(fields(shown(rig.node().nodeHealth().report().view()), "token_service"))
                .isEqualTo("down");

        issuer.instead = null;
        rig.startTicker();
        patiently().until(() -> each(rig.jobs(), "status", "retry_count").equals(List.of("completed 0")));
        assertThat(rig.node().nodeHealth().report().tokenService()).isEqualTo(BearerSource.Status.UP);
    }

    @ParameterizedTest
    @CsvSource({
        "401, invalid_client, REFUSING, The token service is refusing",
        "401, access_denied, REFUSING, The token service is refusing",
        "403, access_denied, UP, There is no bearer for the audience",
        "400, invalid_scope, UP, There is no bearer for the audience"
    })
    void aRefusalIsATokenFailureThatIsLoggedOnceAndQuotesNoSecret(
            int status, String error, BearerSource.Status health, String line) {
        issuer.instead = exchange -> ScriptedIssuer.answer(
                exchange, status, "{'error': '" + error + "', 'error_description': 'not sesame'}");
        String cause = "The issuer answered '" + error + "'";
        try (LoggedLines log = new LoggedLines(TokenService.class)) {
            rig.create(NOW);
            rig.tick();

            assertThat(each(rig.jobs(), "reason", "attempts/0/detail")).containsExactly("token_failure " + cause);
            assertThat(rig.node().nodeHealth().report().tokenService()).isEqualTo(health);
            assertThat(bearers()).isEmpty();
            assertThat(log.lines()).singleElement().asString().startsWith(line).endsWith(cause);
        }
    }

    @Test
    void aRejectionWhileTheIssuerHangsSpendsNoRetry() {
        CompletableFuture<Boolean> back = new CompletableFuture<>();
        rig.owner.behaves(call -> {
            boolean old = call.getRequestHeaders().getFirst("Authorization").endsWith("-1");
            issuer.answersWhen = old ? back : issuer.answersWhen;
            Owner.reply(call, old ? 401 : 200, "");
        });
        rig.create(NOW + ", 'max_retries': 0, 'timeout_ms': 1000");
        rig.startTicker();
        rig.owner.awaitCalls(2);
        back.complete(true);

        patiently().until(() -> each(rig.jobs(), "status", "retry_count").equals(List.of("completed 0")));
    }

    @Test
    void aTokenThatThisApiWouldAcceptIsNeverSent() {
        String token = TestDatabase.KEY.sign(SigningKey.claims("x", List.of(), List.of(), Duration.ofHours(1))
                .build());
        issuer.instead = exchange ->
                ScriptedIssuer.answer(exchange, 200, "{'token_type': 'Bearer', 'access_token': '" + token + "'}");
        rig.create(NOW);
        rig.tick();

        assertThat(each(rig.jobs(), "reason")).containsExactly("token_failure");
        assertThat(bearers()).isEmpty();
    }

    @Test
    void aClientIsRegisteredOnceForAllNodesAndAgainOnlyIfTheIssuerLosesIt() {
        Map<String, String> registering =
                Map.of("CRON_OAUTH_ISSUER", issuer.url(), "CRON_OAUTH_REGISTRATION_TOKEN", "invitation");
        for (int start = 0; start < 2; start++) {
            rig.stopNodes();
            List<Node> nodes = List.of(rig.addNode(registering), rig.addNode(registering), rig.addNode(registering));
            for (Node node : nodes) {
                rig.create(NOW);
                Rig.tick(node);
            }
        }
        assertThat(each(rig.jobs(), "status")).hasSize(6).containsOnly("completed");
        assertThat(issuer.requests("/register"))
                .singleElement()
                .matches(call -> call.header("Authorization").equals("Bearer invitation"));

        rig.stopNodes();
        issuer.instead = exchange -> {
            issuer.instead = null;
            ScriptedIssuer.answer(exchange, 401, "{'error': 'invalid_client'}");
        };
        rig.addNode(registering);
        rig.create(NOW);
        rig.tick();
        assertThat(each(rig.jobs(), "status")).hasSize(7).containsOnly("completed");
        assertThat(issuer.requests("/register")).hasSize(2);
    }

    private List<String> bearers() {
        return rig.owner.calls().stream()
                .map(call -> call.header("Authorization"))
                .toList();
    }
}

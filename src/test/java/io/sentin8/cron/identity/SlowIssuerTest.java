package io.sentin8.cron.identity;

import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.callback.CallbackClient;
import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.testing.Calls;
import io.sentin8.cron.testing.LoggedLines;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.TestDatabase;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An owner has rejected the bearer, and the issuer is slow to give the next. */
class SlowIssuerTest {
    private static final Audience AUDIENCE = Calls.AUDIENCE;
    private static final Duration SHORT = Duration.ofSeconds(1);

    private final ScriptedIssuer issuer = new ScriptedIssuer();
    private final Owner owner = new Owner();
    private final Settings settings = settings();
    private final Database database = Database.forRequests(settings.database(), 1);
    private final TokenService service =
            new TokenService(settings.oauth(), settings.tls(), new Identity(settings).verifier(), database);
    private final IssuedBearers bearers = new IssuedBearers(service);
    private final CallbackClient callbacks = new CallbackClient(bearers, settings.tls());

    @BeforeEach
    void holdTheSecondBearer() {
        awaitBearer("token-1");
        issuer.answersWhen = new CompletableFuture<>();
        owner.answers(401, "");
    }

    @AfterEach
    void close() {
        callbacks.close();
        bearers.close();
        database.close();
        owner.close();
        issuer.close();
    }

    @Test
    void theCallCountsAsUnsentUntilASecondBearerHasBeenRejected() {
        assertThat(call(SHORT).join()).isEqualTo(new Outcome.Unsent());
        issuer.answersWhen.complete(true);
        awaitBearer("token-2");
        issuer.answersWhen = new CompletableFuture<>();

        assertThat(call(SHORT).join()).extracting("httpStatus").isEqualTo(401);
    }

    @Test
    void aTimeoutAfterALongWaitForTheBearerIsNotTheOwners() {
        CompletableFuture<Outcome> outcome = call(SHORT.multipliedBy(2));
        patiently().until(() -> issuer.requests("/token").size() == 2);
        CompletableFuture<Integer> answer = owner.hangs();
        assertThat(issuer.answersWhen
                        .completeOnTimeout(true, 500, TimeUnit.MILLISECONDS)
                        .join())
                .isTrue();

        assertThat(outcome.join()).extracting("reason").isEqualTo(Failure.ABANDONED);
        answer.complete(200);
    }

    @Test
    void aRefusalThatIsRepeatedIsLoggedOnceAndSoIsItsEnd() {
        issuer.answersWhen.complete(true);
        try (LoggedLines log = new LoggedLines(TokenService.class)) {
            for (int status : new int[] {400, 401}) {
                issuer.instead = exchange -> ScriptedIssuer.answer(exchange, status, "{'error': 'access_denied'}");
                service.fetch(AUDIENCE, null);
                service.fetch(AUDIENCE, null);
            }
            issuer.instead = null;
            service.fetch(AUDIENCE, null);

            assertThat(log.lines())
                    .containsExactly(
                            "There is no bearer for the audience 'audience': The issuer answered 'access_denied'",
                            "The token service is refusing: The issuer answered 'access_denied'",
                            "The token service is up",
                            "There is a bearer again for the audience 'audience'");
        }
    }

    private Settings settings() {
        Map<String, String> values = TestDatabase.settings();
        values.putAll(Map.of(
                "CRON_OAUTH_ISSUER",
                issuer.url(),
                "CRON_OAUTH_CLIENT_ID",
                "cron",
                "CRON_OAUTH_CLIENT_SECRET",
                "sesame"));
        return Settings.from(new SettingSource(values::get));
    }

    private void awaitBearer(String token) {
        patiently().until(() -> bearers.bearerFor(AUDIENCE).equals(new Bearer.Token(token)));
    }

    private CompletableFuture<Outcome> call(Duration timeout) {
        return Calls.start(callbacks, owner.url(), 1, timeout);
    }
}

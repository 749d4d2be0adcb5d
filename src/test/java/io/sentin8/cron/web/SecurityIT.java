package io.sentin8.cron.web;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import io.sentin8.cron.launcher.DataFolder;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(ArquillianExtension.class)
class SecurityIT {
    private static final String SOME_ID = "01a2d4c6-e039-7394-9869-9fedebeca3a2";

    private final Client api = Client.inNewEnvironment();

    @Test
    @SuppressWarnings("JavaUtilDate")
    void onlyASignedCurrentTokenForThisIssuerAndAudienceIsAccepted(@TempDir Path otherKeys) throws IOException {
        SigningKey key = TestDatabase.KEY;
        Map<String, String> bad = new HashMap<>(Map.of(
                "expired",
                        key.sign(claims().expirationTime(Date.from(Instant.now().minusSeconds(5)))
                                .build()),
                "never expiring", key.sign(claims().expirationTime(null).build()),
                "not yet valid",
                        key.sign(claims().notBeforeTime(Date.from(Instant.now().plusSeconds(600)))
                                .build()),
                "other issuer", key.sign(claims().issuer("https://other.test").build()),
                "other audience", key.sign(claims().audience("billing").build()),
                "no audience", key.sign(claims().audience((String) null).build()),
                "other key", SigningKey.loadOrCreate(new DataFolder(otherKeys)).sign(claims().build()),
                "unsigned", new PlainJWT(claims().build()).serialize(),
                "garbage", "a.b.c"));
        bad.put("none", null);

        api.withToken(key.sign(claims().build())).get("schedules").expect(200);
        bad.forEach((kind, token) -> {
            Client.Reply reply = api.withToken(token).get("schedules");
            assertThat(reply.problem()).as(kind).startsWith("401");
            assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer");
        });
    }

    private static JWTClaimsSet.Builder claims() {
        return SigningKey.claims("someone", List.of(Role.PLATFORM), List.of(), Duration.ofHours(1));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            GET, schedules, READ
            GET, schedules/ID, READ
            GET, jobs, READ
            GET, jobs/ID, READ
            GET, dlq, READ
            GET, targets, READ
            GET, targets/a, READ
            GET, events, READ
            POST, schedules, WRITE
            POST, schedules/batch, WRITE
            PATCH, schedules/ID, WRITE
            DELETE, schedules/ID, WRITE
            POST, schedules/ID/run, WRITE
            POST, jobs/ID/retry, ADMIN
            POST, jobs/ID/cancel, ADMIN
            POST, dlq/ID/republish, ADMIN
            DELETE, dlq/ID, ADMIN
            GET, audit, ADMIN
            GET, forecast, READ
            GET, dlq/tasks, READ
            GET, schedules/ID/explain, READ
            POST, apply, WRITE
            POST, schedules/pause, ADMIN
            POST, schedules/resume, ADMIN
            POST, schedules/ID/backfill, ADMIN
            POST, dlq/republish, ADMIN
            POST, dlq/discard, ADMIN
            DELETE, dlq/tasks/ID, ADMIN
            PUT, targets/a, PLATFORM
            DELETE, targets/a, PLATFORM
            """)
    void eachCallNeedsATokenItsRoleAndAPermittedEnvironment(String method, String route, Role least) {
        String path = route.replace("ID", SOME_ID);

        assertThat(api.withToken(null).send(method, path, "").status()).isEqualTo(401);
        assertThat(api.in(null).send(method, path, "").problem()).startsWith("400 target_env_id");
        for (Role role : Role.values()) {
            boolean permitted = role != Role.WORKER && role.compareTo(least) >= 0;
            assertThat(api.as(role).send(method, path, "").status() != 403)
                    .as(role.claim())
                    .isEqualTo(permitted);
            assertThat(api.as(role).in("unlisted").send(method, path, "").status() != 403)
                    .as(role.claim())
                    .isEqualTo(role == Role.PLATFORM);
            assertThat(api.granted(role.claim() + ":" + api.environment(), "cron.admin:elsewhere")
                                    .send(method, path, "")
                                    .status()
                            != 403)
                    .as(role.claim())
                    .isEqualTo(permitted && role != Role.PLATFORM);
        }
    }

    @Test
    void onlyThePlatformTicksByHand() {
        assertThat(api.as(Role.ADMIN).in(null).post("tick", "").problem()).startsWith("403");
        assertThat(api.granted("cron.platform:" + api.environment())
                        .post("tick", "")
                        .problem())
                .startsWith("403");
    }

    @Test
    void aCallerIsToldItsGrantsHoweverItSpellsTheScheme() {
        String token =
                api.granted("cron.read:prod", "staff", "cron.admin:staging").token();

        assertThat(fields(
                        api.withToken(null)
                                .in(null)
                                .send("GET", "me", "", "Authorization", "bearer  " + token)
                                .expect(200),
                        "actor",
                        "grants"))
                .isEqualTo("granted [\"cron.admin:staging\",\"cron.read:prod\"]");
    }

    @Test
    void noEndpointShowsOrChangesAnotherEnvironmentsData() {
        try (Owner owner = new Owner()) {
            owner.answers(500, "");
            UUID schedule = id(
                    api.calling(owner).create(owner, "private", "'run_at': '" + Instant.now() + "', 'max_retries': 0"));
            JsonNode letter = api.awaitItems("dlq", 1).get(0);
            String job = fields(letter, "job_id");
            List<JsonNode> journal = api.list("audit");
            Client other = Client.inNewEnvironment();

            for (String list :
                    List.of("schedules", "jobs", "jobs?schedule_id=" + schedule, "dlq", "targets", "events", "audit")) {
                assertThat(other.list(list)).as(list).isEmpty();
            }
            for (String call : List.of(
                    "GET schedules/" + schedule,
                    "PATCH schedules/" + schedule,
                    "DELETE schedules/" + schedule,
                    "POST schedules/" + schedule + "/run",
                    "GET jobs/" + job,
                    "POST jobs/" + job + "/retry",
                    "POST jobs/" + job + "/cancel",
                    "POST dlq/" + id(letter) + "/republish",
                    "DELETE dlq/" + id(letter),
                    "GET targets/owner",
                    "DELETE targets/owner")) {
                String[] parts = call.split(" ", 2);
                assertThat(other.send(parts[0], parts[1], "").problem())
                        .as(call)
                        .startsWith("404 This environment has no such");
            }
            assertThat(other.post(
                                    "schedules",
                                    "{'name': 'a', 'cron_expression': '@daily', 'target_config': {'base_url': '"
                                            + owner.url() + "'}}")
                            .problem())
                    .contains("no target of this environment");
            assertThat(fields(other.get("health").expect(200), "counts/dlq_depth"))
                    .isEqualTo("0");
            assertThat(api.withToken(null).get("health").expect(200).has("counts"))
                    .isFalse();
            assertThat(api.list("audit")).isEqualTo(journal);
        }
    }
}

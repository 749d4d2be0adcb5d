package io.sentin8.cron.web;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.race;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.OpenApi;
import io.sentin8.cron.testing.Owner;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(ArquillianExtension.class)
class ApiIT {
    private final Owner owner = new Owner();
    private Client api;

    @BeforeEach
    void registerOwner() {
        api = Client.inNewEnvironment().calling(owner);
    }

    @AfterEach
    void closeOwner() {
        owner.close();
    }

    @Test
    void eachScheduleFiresOnceAndNeverEarlyWhileManualTicksRaceTheTicker() {
        Instant due = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.MILLIS);
        String schedules = IntStream.range(0, 100)
                .mapToObj(index -> "{'name': 's%d', 'run_at': '%s', 'target_config': {'base_url': '%s'}}"
                        .formatted(index, due.plusMillis(5L * index), owner.url()))
                .collect(Collectors.joining(","));
        api.post("schedules/batch", "{'schedules': [" + schedules + "]}").expect(200);

        patiently().until(() -> {
            race(2, runner -> api.in(null).post("tick", "").expect(200));
            return api.list("jobs?status=completed").size() == 100;
        });

        assertThat(owner.calls()).hasSize(100).allSatisfy(call -> {
            assertThat(call.arrived()).isAfterOrEqualTo(Instant.parse(call.field("scheduled_for")));
            assertThat(call.header("Authorization")).isEqualTo("Bearer " + Owner.BEARER);
        });
        assertThat(owner.calls()).extracting(call -> call.field("schedule_id")).doesNotHaveDuplicates();
        assertThat(fields(api.in(null).post("tick", "{}").expect(200), "enqueued", "errors"))
                .isEqualTo("0 0");
    }

    @Test
    void aFailureGoesFromRetryToDeadLetterToReplay() {
        owner.answers(500, "<b>down</b>");
        api.create(owner, "flaky", "'run_at': '" + Instant.now() + "', 'max_retries': 1, 'retry_base_ms': 100");

        JsonNode letter = api.awaitItems("dlq", 1).get(0);
        assertThat(fields(
                        api.get("jobs/" + fields(letter, "job_id")).expect(200), "status", "attempts/1/response_body"))
                .isEqualTo("failed <b>down</b>");
        assertThat(fields(api.get("health").expect(200), "counts/dlq_depth", "counts/pending_jobs"))
                .isEqualTo("1 0");
        owner.answers(200, "");
        api.post("dlq/" + id(letter) + "/republish", "").expect(202);

        api.awaitItems("jobs?status=completed", 1);
        assertThat(api.post("jobs/" + fields(letter, "job_id") + "/retry", "").problem())
                .startsWith("409");
        assertThat(each(api.list("audit"), "actor", "action"))
                .containsExactly(
                        "cron.platform-user dlq:republished",
                        "cron.platform-user schedule:created",
                        "cron.platform-user target:created");
    }

    @Test
    void aScheduleHasALocationAndAnEtagThatGuardsChanges() {
        String definition =
                "{'name': 'a', 'cron_expression': '@yearly', 'target_config': {'base_url': '" + owner.url() + "'}}";
        Client.Reply created =
                api.send("POST", "schedules", definition, "Content-Type", "application/x-www-form-urlencoded");
        String path = "schedules/" + id(created.expect(201));
        String etag = created.header("ETag");

        api.post("schedules", definition).expect(200);
        api.post(path + "/run", "").expect(202);
        api.awaitItems("jobs?status=completed", 1);
        assertThat(api.in(null)
                        .get(created.header("Location").replace(api.url(), ""))
                        .header("ETag"))
                .isEqualTo(etag);

        api.send("PATCH", path, "{'max_retries': 1}", "If-Match", etag, "Content-Type", "application/merge-patch+json")
                .expect(200);
        assertThat(api.send("PATCH", path, "{'max_retries': 2}", "If-Match", etag)
                        .problem())
                .startsWith("412");
        assertThat(api.send("DELETE", path, "").status()).isEqualTo(204);
    }

    @Test
    void openApiDescribesExactlyTheRoutesThatExist() {
        List<String> routes = new ClassFileImporter()
                .importPackages("io.sentin8.cron").stream()
                        .filter(type -> type.isAnnotatedWith(Path.class))
                        .flatMap(type -> Stream.of(type.reflect().getMethods()))
                        .flatMap(ApiIT::route)
                        .toList();

        JsonNode paths = servedDocument("application/json").expect(200).path("paths");

        assertThat(paths.propertyStream()
                        .flatMap(path -> path.getValue().propertyNames().stream()
                                .filter(name -> !name.equals("parameters"))
                                .map(method -> method.toUpperCase(Locale.ROOT) + " " + path.getKey())))
                .containsExactlyInAnyOrderElementsOf(routes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/json", "*/*"}) // the second gets YAML
    void theServedDocumentIsValidAndTheOneThatRepliesAreCheckedAgainst(String type) throws IOException {
        OpenApi.checkServed(servedDocument(type).response().body());
    }

    @Test
    void aCallbackAndAnExplanationAreAsTheDocumentDescribesThem() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        String explain =
                "schedules/" + id(api.create(owner, "once", "'payload': 7, 'run_at': '" + now + "'")) + "/explain?at=";

        OpenApi.check(owner.awaitCalls(1).get(0));
        assertThat(api.get(explain + now).expect(200).path("job").isObject()).isTrue();
        assertThat(fields(api.get(explain + now.minusSeconds(3_600)).expect(200), "job"))
                .isEqualTo("null");
    }

    private Client.Reply servedDocument(String type) {
        return api.in(null).withToken(null).send("GET", "/openapi", "", "Accept", type);
    }

    private static Stream<String> route(Method method) {
        Path tail = method.getAnnotation(Path.class);
        return Stream.of(method.getAnnotations())
                .flatMap(annotation ->
                        Stream.ofNullable(annotation.annotationType().getAnnotation(HttpMethod.class)))
                .map(verb -> verb.value() + " /v1/"
                        + method.getDeclaringClass().getAnnotation(Path.class).value()
                        + (tail == null ? "" : "/" + tail.value()));
    }
}

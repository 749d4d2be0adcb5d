package io.sentin8.cron.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.WildFly;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Arrays;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@ExtendWith(ArquillianExtension.class)
class BadInputIT {
    private final Client api = Client.inNewEnvironment();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST  | schedules              | {'name':                  | 400 body: is not valid JSON
            POST  | schedules              | []                        | 400 body: must be a JSON object
            POST  | schedules              | {} {}                     | 400 body: has more text
            POST  | schedules              | {'name':'a','name':'b'}   | 400 body: is not valid JSON
            POST  | schedules              | ``                        | 400 name: is required
            POST  | schedules              | {'target_env_id':'other'} | 400 target_env_id: is env-
            POST  | schedules/batch        | {'schedules':[7]}         | 400 schedules[0]: must be an object
            POST  | tick                   | {'now':'2030-01-01T00:00:00Z'} | 400 now:
            POST  | preview                | {'cron_expression':'@daily','count':0} | 400 count:
            PUT   | targets/Bad%20Name     | {'url_prefix':'http://a'} | 400 name:
            PUT   | targets/a              | {'url_prefix':'a'}        | 400 url_prefix:
            GET   | schedules/17           | ``                        | 400 id: '17' is not an id
            GET   | schedules?cursor=%00   | ``                        | 400 cursor:
            GET   | schedules?cursor=AAAA  | ``                        | 400 cursor:
            GET   | schedules?limit=101    | ``                        | 400 limit:
            GET   | schedules?label=a      | ``                        | 400 label:
            GET   | schedules?stauts=a     | ``                        | 400 stauts: is unknown
            GET   | jobs?from=yesterday    | ``                        | 400 from:
            GET   | jobs?status=done       | ``                        | 400 status:
            GET   | audit?actor=%00        | ``                        | 400 actor: must not contain a NUL
            GET   | events?cursor=OTk      | ``                        | 400 cursor:
            GET   | nothing                | ``                        | 404
            PUT   | schedules              | {}                        | 405
            """)
    void badInputGetsAProblemThatNamesItAndStoresNothing(String method, String path, String body, String problem) {
        assertThat(api.send(method, path, body).problem()).startsWith(problem);
        assertThat(api.list("audit")).isEmpty();
    }

    @Test
    void everyBadFieldIsListed() {
        JsonNode problem = api.post(
                        "schedules", "{'name': 7, 'cron_expression': '61 * * * *', 'overlap': 'x', 'extra': 1}")
                .expect(400);

        assertThat(Documents.each(problem.path("errors").valueStream().toList(), "field"))
                .containsExactlyInAnyOrder("name", "cron_expression", "target_config", "overlap", "extra");
    }

    @Test
    void aBodyThatIsTooDeepOrNotUtf8IsRefused() {
        assertThat(api.post("schedules", "{'labels': " + "[".repeat(100_000)).problem())
                .startsWith("400 labels");
        assertThat(api.send("POST", "schedules", BodyPublishers.ofByteArray(new byte[] {
                            '{', '"', (byte) 0xff, '"', ':', '1', '}'
                        }))
                        .problem())
                .startsWith("400 body");
    }

    @Test
    void aBodyPastSixteenMebibytesGets413() {
        byte[] atLimit = ("{\"schedules\": []}" + " ".repeat((16 << 20) - 17)).getBytes(UTF_8);
        byte[] past = Arrays.copyOf(atLimit, atLimit.length + 1);

        api.send("POST", "schedules/batch", BodyPublishers.ofByteArray(atLimit)).expect(200);
        assertThat(api.send("POST", "schedules/batch", BodyPublishers.ofByteArray(past))
                        .problem())
                .startsWith("413 body");
        assertThat(api.send(
                                "POST",
                                "schedules/batch",
                                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(past)))
                        .problem())
                .startsWith("413 body");
    }

    @Test
    void aMalformedEscapeInTheUrlIsRefused() throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(api.url()).getPort())) {
            socket.getOutputStream()
                    .write("GET /v1/jobs?target_env_id=%%zz HTTP/1.0\r\nAuthorization: Bearer %s\r\n\r\n"
                            .formatted(api.token())
                            .getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400")
                    .contains(WildFly.isWanted() ? "Content-Length: 0" : "application/problem+json");
        }
    }
}

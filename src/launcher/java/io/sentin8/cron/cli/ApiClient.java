package io.sentin8.cron.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.BasicHttpClientConnectionManager;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Calls the HTTP API with one token, in one environment. Any answer but a success becomes a {@link Stop}. */
public final class ApiClient {
    private static final int PAGE = 100;

    private final String url;
    private final String token;
    private final @Nullable String environment;

    public ApiClient(String url, String token, @Nullable String environment) {
        this.url = url;
        this.token = token;
        this.environment = environment;
    }

    Answer get(String path) {
        return send("GET", path, new Arguments(), null);
    }

    Answer delete(String path) {
        return send("DELETE", path, new Arguments(), null);
    }

    Answer post(String path) {
        return send("POST", path, Map.of());
    }

    /** Follows the cursor until it has as many items as wanted, or all. */
    public List<Answer> list(String path, Arguments filters, int most) {
        List<Answer> items = new ArrayList<>();
        Answer page;
        do {
            page = send("GET", path, filters.with("limit", Math.min(PAGE, most - items.size())), null);
            items.addAll(page.get("items").items());
            filters.with("cursor", page.get("next_cursor").value());
        } while (page.has("next_cursor") && items.size() < most);
        return items;
    }

    public Answer send(String method, String path, Object body) {
        return send(method, path, new Arguments(), body);
    }

    Answer send(String method, String path, Arguments query, @Nullable Object body) {
        ClassicRequestBuilder request = ClassicRequestBuilder.create(method)
                .setUri(url + "/v1/" + path + "?"
                        + query.with("target_env_id", environment).query())
                .addHeader("Authorization", "Bearer " + token);
        if (body != null) {
            request.setEntity(JsonText.of(body), ContentType.APPLICATION_JSON);
        }
        try (CloseableHttpClient client = connect()) {
            return client.execute(request.build(), this::read);
        } catch (IOException failure) {
            throw new Stop(Exit.UNREACHABLE, "no answer from " + url + ": " + failure.getMessage());
        }
    }

    /** The minimal client neither follows redirects nor repeats a call, and starts TLS only when it is needed. */
    private static CloseableHttpClient connect() {
        BasicHttpClientConnectionManager connections = BasicHttpClientConnectionManager.create(
                scheme -> scheme.equalsIgnoreCase("https") ? DefaultClientTlsStrategy.createSystemDefault() : null);
        connections.setConnectionConfig(ConnectionConfig.custom()
                .setConnectTimeout(Timeout.ofSeconds(10))
                .setSocketTimeout(Timeout.ofMinutes(2))
                .build());
        return HttpClients.createMinimal(connections);
    }

    private Answer read(ClassicHttpResponse reply) throws IOException {
        int status = reply.getCode();
        if (status == 204) {
            return new Answer(Map.of());
        }
        if (status / 100 == 3) {
            throw new Stop(
                    Exit.REFUSED, url + " redirects, and the token is not sent on; give the service's own address");
        }
        Answer answer;
        try {
            byte[] body = EntityUtils.toByteArray(reply.getEntity());
            answer = Answer.parse(body == null || body.length == 0 ? "null" : new String(body, UTF_8));
        } catch (JacksonException notJson) {
            throw foreign(status);
        }
        if (status < 300 && !answer.names().isEmpty()) {
            return answer;
        }
        if (!answer.has("detail")) {
            throw foreign(status);
        }
        throw new Stop(
                Exit.ofHttp(status),
                answer.text("detail"),
                answer.get("errors").items().stream()
                        .map(error -> new FieldError(error.text("field"), error.text("detail")))
                        .toList(),
                answer.get(Problem.PLAN));
    }

    /** A 404 from something else must not read as a schedule that does not exist. */
    private Stop foreign(int status) {
        return new Stop(
                status == 404 ? Exit.REFUSED : Exit.ofHttp(status),
                url + " answered " + status + ", but not as the API does; check the address");
    }
}

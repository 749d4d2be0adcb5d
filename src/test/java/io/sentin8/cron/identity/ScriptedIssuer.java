package io.sentin8.cron.identity;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.Owner;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** An issuer on loopback that fails in the ways that a real one cannot be told to. Its tokens are numbered. */
final class ScriptedIssuer implements AutoCloseable {
    private final Owner server = new Owner();
    private final AtomicInteger tokens = new AtomicInteger();
    private final AtomicInteger clients = new AtomicInteger();

    volatile int lifeSeconds = 300;
    volatile @Nullable HttpHandler instead;
    volatile CompletableFuture<Boolean> answersWhen = CompletableFuture.completedFuture(true);

    ScriptedIssuer() {
        server.behaves(exchange -> {
            answersWhen.join();
            HttpHandler other = instead;
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/token") && other != null) {
                other.handle(exchange);
            } else {
                answer(
                        exchange,
                        path.equals("/register") ? 201 : 200,
                        switch (path) {
                            case "/token" ->
                                "{'access_token': 'token-%d', 'token_type': 'bearer', 'expires_in': %d}"
                                        .formatted(tokens.incrementAndGet(), lifeSeconds);
                            case "/register" ->
                                "{'client_id': 'client-%d', 'client_secret': 'registered-secret'}"
                                        .formatted(clients.incrementAndGet());
                            default ->
                                "{'issuer': '%1$s', 'token_endpoint': '%1$s/token', 'registration_endpoint': '%1$s/register'}"
                                        .formatted(server.url());
                        });
            }
        });
    }

    static void answer(HttpExchange exchange, int status, String json) throws IOException {
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        Owner.reply(exchange, status, Documents.quoted(json));
    }

    String url() {
        return server.url();
    }

    List<Owner.Call> requests(String path) {
        return server.calls().stream()
                .filter(call -> call.uri().getPath().equals(path))
                .toList();
    }

    @Override
    public void close() {
        answersWhen.complete(true);
        server.close();
    }
}

package io.sentin8.cron.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** An owning service on loopback. It keeps every call, and answers as the test says. */
public final class Owner implements AutoCloseable {
    public static final String BEARER = "bearer-for-the-tests-0123456789";

    /** A callback as it arrived. */
    public record Call(Instant arrived, URI uri, Headers headers, String body) {
        public String header(String name) {
            return headers.getFirst(name);
        }

        public String field(String name) {
            return Documents.parse(body).path(name).asString();
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private volatile HttpHandler behaviour = exchange -> reply(exchange, 200, "");

    public Owner() {
        this(null);
    }

    /** On TLS, if it has a certificate. */
    public Owner(@Nullable SSLContext certificate) {
        try {
            server = certificate == null ? HttpServer.create() : HttpsServer.create();
            if (server instanceof HttpsServer secure) {
                secure.setHttpsConfigurator(new HttpsConfigurator(certificate));
            }
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1_000);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                HttpHandler current = behaviour;
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                calls.add(new Call(Instant.now(), exchange.getRequestURI(), exchange.getRequestHeaders(), body));
                current.handle(exchange);
            }
        });
        server.start();
    }

    public static void reply(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    public void behaves(HttpHandler handler) {
        behaviour = handler;
    }

    public void answers(int status, String body) {
        behaves(exchange -> reply(exchange, status, body));
    }

    /** Holds every call from now on, until the test completes the answer with a status. */
    public CompletableFuture<Integer> hangs() {
        CompletableFuture<Integer> status =
                new CompletableFuture<Integer>().completeOnTimeout(500, 1, TimeUnit.MINUTES);
        behaves(exchange -> reply(exchange, status.join(), ""));
        return status;
    }

    public String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    public List<Call> calls() {
        return List.copyOf(calls);
    }

    public List<Call> awaitCalls(int count) {
        return Documents.patiently().until(this::calls, arrived -> arrived.size() >= count);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}

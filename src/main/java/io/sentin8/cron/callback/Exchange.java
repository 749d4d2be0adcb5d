package io.sentin8.cron.callback;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.impl.async.MinimalHttpAsyncClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.RequestNotExecutedException;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.AsyncClientEndpoint;
import org.apache.hc.core5.http.nio.entity.BasicAsyncEntityProducer;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.jspecify.annotations.Nullable;

/** One call, from taking a connection to its single outcome. It owns the connection, so it can cut it at any time. */
final class Exchange {
    /** How many pooled connections may turn out to be closed before a byte is sent on them. */
    private static final int STALE_CONNECTIONS = 3;

    private final MinimalHttpAsyncClient client;
    private final Callback callback;
    private final String bearer;
    private final Executor starter;
    private final ReplyReader reply;
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private final AtomicReference<@Nullable AsyncClientEndpoint> connection = new AtomicReference<>();
    private final AtomicInteger stale = new AtomicInteger();

    Exchange(MinimalHttpAsyncClient client, Callback callback, String bearer, Executor starter) {
        this.starter = starter;
        this.client = client;
        this.callback = callback;
        this.bearer = bearer;
        this.reply = new ReplyReader(bearer);
    }

    CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    /** Blocks only to look up the host's name, and only if no connection is open. */
    @SuppressWarnings("FutureReturnValueIgnored") // the callback gets the result
    void start() {
        if (!mayStillSend()) {
            return;
        }
        CallbackUrl url = callback.url();
        try {
            HttpHost host =
                    new HttpHost(url.scheme(), url.host().replace("[", "").replace("]", ""), url.port());
            client.lease(
                    host, then(endpoint -> send(host, endpoint), failure -> fail(Failure.CONNECT_FAILURE, failure)));
        } catch (RuntimeException refused) {
            fail(Failure.CONNECT_FAILURE, refused);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void send(HttpHost host, AsyncClientEndpoint endpoint) {
        connection.set(endpoint);
        if (!mayStillSend()) {
            release(AsyncClientEndpoint::releaseAndDiscard);
            return;
        }
        BasicHttpRequest request =
                new BasicHttpRequest("POST", host, callback.url().requestTarget());
        request.addHeader("Host", callback.url().authority());
        request.addHeader("User-Agent", "Sentin8-Cron");
        request.addHeader("Content-Type", "application/json");
        request.addHeader("Authorization", "Bearer " + bearer);
        callback.headers().forEach(request::addHeader);
        endpoint.execute(
                new BasicRequestProducer(
                        request, new BasicAsyncEntityProducer(callback.body().get(), ContentType.APPLICATION_JSON)),
                reply,
                HttpClientContext.create(),
                then(this::answered, this::broken));
    }

    /** The deadline lies within the lease, so a node that was frozen sends nothing on a lease that it has lost. */
    private boolean mayStillSend() {
        if (System.nanoTime() - callback.deadline() >= 0) {
            timeOut();
        }
        return !outcome.isDone();
    }

    private void answered(Outcome answer) {
        release(AsyncClientEndpoint::releaseAndReuse);
        outcome.complete(answer);
    }

    private void broken(Exception failure) {
        if (failure instanceof RequestNotExecutedException && stale.incrementAndGet() <= STALE_CONNECTIONS) {
            release(AsyncClientEndpoint::releaseAndDiscard);
            starter.execute(this::start);
        } else {
            fail(Failure.DECODE_FAILURE, failure);
        }
    }

    private void fail(Failure otherwise, Exception failure) {
        Failure reason = failure instanceof AddressGuard.Refused
                ? Failure.ADDRESS_REFUSED
                : failure instanceof SSLException ? Failure.TLS_FAILURE : otherwise;
        end(reason, requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
    }

    void timeOut() {
        end(Failure.TIMEOUT, "No whole reply came within timeout_ms");
    }

    void end(Failure reason, String detail) {
        // In this order: cutting the connection reports a failure of its own.
        outcome.complete(reply.failure(reason, detail));
        release(AsyncClientEndpoint::releaseAndDiscard);
    }

    private void release(Consumer<AsyncClientEndpoint> how) {
        Optional.ofNullable(connection.getAndSet(null)).ifPresent(how);
    }

    private static <T> FutureCallback<T> then(Consumer<T> onResult, Consumer<Exception> onFailure) {
        return new FutureCallback<>() {
            @Override
            public void completed(T result) {
                onResult.accept(result);
            }

            @Override
            public void failed(Exception failure) {
                onFailure.accept(failure);
            }

            @Override
            public void cancelled() {
                onFailure.accept(new IOException("The connection was closed"));
            }
        };
    }
}

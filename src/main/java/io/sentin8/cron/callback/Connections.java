package io.sentin8.cron.callback;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.HttpRoute;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.nio.AsyncConnectionEndpoint;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.HttpsSupport;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.net.Host;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.reactor.DefaultConnectingIOReactor;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.ssl.SSLBufferMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** The pool of connections to owners, and the I/O threads that serve it. It is of no use once a thread has died. */
final class Connections implements AutoCloseable {
    static final String THREAD_NAME = "cron-callback-io";

    /** Shorter than most servers' keep-alive, so that few calls race the owner closing the connection. */
    private static final TimeValue IDLE = TimeValue.ofSeconds(1);

    private static final Timeout CONNECT = Timeout.ofSeconds(10);

    /** A connection that one call has to itself. It is reused if it has carried a call before. */
    record Lease(AsyncConnectionEndpoint endpoint, boolean reused) {}

    private final PoolingAsyncClientConnectionManager pool;
    private final DefaultConnectingIOReactor reactor;
    private final CompletableFuture<String> death = new CompletableFuture<>();
    private volatile boolean closed;

    Connections(SSLContext tls, DnsResolver names) {
        pool = PoolingAsyncClientConnectionManagerBuilder.create()
                .setDnsResolver(new AddressGuard(names))
                .setTlsStrategy(ClientTlsStrategyBuilder.create()
                        .setSslContext(tls)
                        .setHostVerificationPolicy(HostnameVerificationPolicy.CLIENT)
                        .setHostnameVerifier(HttpsSupport.getDefaultHostnameVerifier())
                        .setSslBufferMode(SSLBufferMode.DYNAMIC)
                        .buildAsync())
                .setPoolConcurrencyPolicy(PoolConcurrencyPolicy.LAX)
                .setMaxConnPerRoute(Integer.MAX_VALUE) // permits set the limit
                .setDefaultTlsConfig(TlsConfig.custom()
                        .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1)
                        .build())
                .build();
        ThreadFactory threads = new DefaultThreadFactory(THREAD_NAME, true);
        reactor = new DefaultConnectingIOReactor(
                (session, attachment) -> new Http1Connection(session),
                IOReactorConfig.DEFAULT,
                worker -> threads.newThread(() -> watch(worker)),
                null,
                fatal -> died(fatal.toString()),
                new ReadBeforeReset(),
                null);
        try {
            reactor.start();
        } catch (OutOfMemoryError noThread) {
            close();
            throw new IllegalStateException(noThread.getMessage(), noThread);
        }
    }

    /** The reactor's own status stays active when one of its threads ends. */
    private void watch(Runnable worker) {
        try {
            worker.run();
            died("it was stopped");
        } catch (Error fatal) {
            died(fatal.toString());
            throw fatal;
        }
    }

    private void died(String cause) {
        if (!closed) {
            death.complete("An I/O thread of the HTTP client died: " + cause);
        }
    }

    /** Completes, with the cause, when an I/O thread dies. */
    CompletableFuture<String> death() {
        return death;
    }

    /** Empty while all threads live. */
    Optional<String> causeOfDeath() {
        return Optional.ofNullable(death.getNow(null));
    }

    /** Blocks only to look up the host's name, and only if it has to connect. */
    @SuppressWarnings("FutureReturnValueIgnored") // the callbacks get the results
    CompletableFuture<Lease> lease(CallbackUrl url, boolean mayReuse) {
        CompletableFuture<AsyncConnectionEndpoint> pooled = new CompletableFuture<>();
        pool.lease("", route(url), null, Timeout.DISABLED, completing(pooled));
        return pooled.thenCompose(endpoint -> {
            if (mayReuse && endpoint.isConnected()) {
                return CompletableFuture.completedFuture(new Lease(endpoint, true));
            }
            endpoint.close(CloseMode.GRACEFUL);
            CompletableFuture<AsyncConnectionEndpoint> connected = new CompletableFuture<>();
            pool.connect(endpoint, reactor, CONNECT, null, HttpClientContext.create(), completing(connected));
            return connected
                    .whenComplete((same, failure) -> {
                        if (failure != null) {
                            discard(endpoint, CloseMode.IMMEDIATE);
                        }
                    })
                    .thenApply(same -> new Lease(endpoint, false));
        });
    }

    /** A name's final dot is for the look-up. Certificates and SNI have none. */
    private static HttpRoute route(CallbackUrl url) {
        String name = url.host().replace("[", "").replace("]", "");
        return new HttpRoute(
                new HttpHost(url.scheme(), name, url.port()),
                name.endsWith(".") ? new Host(name.substring(0, name.length() - 1), url.port()) : null,
                null,
                url.scheme().equals("https"));
    }

    void giveBack(AsyncConnectionEndpoint endpoint) {
        pool.release(endpoint, null, TimeValue.NEG_ONE_MILLISECOND);
    }

    void discard(AsyncConnectionEndpoint endpoint, CloseMode how) {
        endpoint.close(how);
        giveBack(endpoint);
    }

    void closeIdle() {
        pool.closeIdle(IDLE);
    }

    @Override
    public void close() {
        closed = true;
        pool.close(CloseMode.IMMEDIATE);
        reactor.close(CloseMode.IMMEDIATE);
    }

    private static <T> FutureCallback<T> completing(CompletableFuture<T> future) {
        return new FutureCallback<>() {
            @Override
            public void completed(T result) {
                future.complete(result);
            }

            @Override
            public void failed(Exception failure) {
                future.completeExceptionally(failure);
            }

            @Override
            public void cancelled() {
                failed(new Dropped());
            }
        };
    }

    /** The node's side closed a connection and gave no cause, as an I/O thread does with all of its own when it dies. */
    static final class Dropped extends IOException {
        Dropped() {
            super("The connection was closed");
        }
    }
}

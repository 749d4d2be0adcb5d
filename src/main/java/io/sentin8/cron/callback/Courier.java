package io.sentin8.cron.callback;

import io.sentin8.cron.identity.Bearer;
import io.sentin8.cron.identity.BearerSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.async.MinimalHttpAsyncClient;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.HttpsSupport;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.http2.config.H2Config;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.ssl.SSLBufferMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Makes callbacks without holding a thread for any. It follows no redirect, keeps no cookie and uses no proxy. */
public final class Courier implements AutoCloseable {
    /** Shorter than any common server's keep-alive, so that a call does not race the owner closing the connection. */
    private static final TimeValue IDLE = TimeValue.ofSeconds(1);

    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(2_048) // each call under way has several, and thousands may hang at once
            .setMaxLineLength(16 << 10)
            .setMaxHeaderCount(200)
            .build();

    private final BearerSource bearers;
    private final MinimalHttpAsyncClient client;
    private final Set<Exchange> underWay = ConcurrentHashMap.newKeySet();
    private final ExecutorService starters =
            Executors.newCachedThreadPool(new DefaultThreadFactory("cron-courier", true));
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, new DefaultThreadFactory("cron-deadlines", true));

    public Courier(BearerSource bearers, SSLContext tls) {
        this(bearers, tls, SystemDefaultDnsResolver.INSTANCE);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // runs until the timer is shut down
    Courier(BearerSource bearers, SSLContext tls, DnsResolver names) {
        this.bearers = bearers;
        PoolingAsyncClientConnectionManager connections = PoolingAsyncClientConnectionManagerBuilder.create()
                .setDnsResolver(new AddressGuard(names))
                .setTlsStrategy(ClientTlsStrategyBuilder.create()
                        .setSslContext(tls)
                        .setHostVerificationPolicy(HostnameVerificationPolicy.CLIENT)
                        .setHostnameVerifier(HttpsSupport.getDefaultHostnameVerifier())
                        .setSslBufferMode(SSLBufferMode.DYNAMIC)
                        .buildAsync())
                .setPoolConcurrencyPolicy(PoolConcurrencyPolicy.LAX)
                .setMaxConnPerRoute(Integer.MAX_VALUE) // permits set the limit
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(Timeout.ofSeconds(10))
                        .build())
                .setDefaultTlsConfig(TlsConfig.custom()
                        .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1)
                        .build())
                .build();
        client = HttpAsyncClients.createMinimal(H2Config.DEFAULT, LIMITS, IOReactorConfig.DEFAULT, connections);
        client.start();
        timer.setRemoveOnCancelPolicy(true);
        timer.scheduleWithFixedDelay(() -> connections.closeIdle(IDLE), 500, 500, TimeUnit.MILLISECONDS);
    }

    /** Starts the calls and returns. Each outcome is reported exactly once, on some other thread or at once. */
    public <T> void send(List<T> items, Function<T, Callback> callbackOf, BiConsumer<T, Outcome> report) {
        Map<String, List<Exchange>> byHost = new HashMap<>();
        for (T item : items) {
            Callback callback = callbackOf.apply(item);
            prepare(callback, outcome -> report.accept(item, outcome))
                    .ifPresent(exchange -> byHost.computeIfAbsent(callback.url().host(), host -> new ArrayList<>())
                            .add(exchange));
        }
        // A thread for each host, so that a slow look-up of one name delays no other.
        byHost.values().forEach(exchanges -> starters.execute(() -> exchanges.forEach(Exchange::start)));
    }

    public BearerSource bearers() {
        return bearers;
    }

    private Optional<Exchange> prepare(Callback callback, Consumer<Outcome> report) {
        Route route = callback.route();
        if (route == null) {
            report.accept(Outcome.failed(
                    Failure.MISSING_TARGET_CONFIG,
                    "No registered target covers " + callback.url().address()));
            return Optional.empty();
        }
        Bearer bearer = bearers.bearerFor(route.audience());
        return exchange(callback, bearer, outcome -> {
            if (bearer instanceof Bearer.Token sent
                    && outcome instanceof Outcome.Failed failed
                    && Objects.equals(failed.httpStatus(), 401)) {
                bearers.replace(route.audience(), sent)
                        .ifPresentOrElse(
                                fresh -> sendAgain(callback, fresh, outcome, report), () -> report.accept(outcome));
            } else {
                report.accept(outcome);
            }
        });
    }

    /** Once, and within the same attempt and deadline. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void sendAgain(
            Callback callback, CompletableFuture<Bearer> fresh, Outcome rejection, Consumer<Outcome> report) {
        fresh.orTimeout(callback.deadline() - System.nanoTime(), TimeUnit.NANOSECONDS)
                .whenCompleteAsync(
                        (bearer, tooLate) -> {
                            if (tooLate == null) {
                                exchange(callback, bearer, report).ifPresent(Exchange::start);
                            } else {
                                report.accept(rejection);
                            }
                        },
                        starters);
    }

    private static Outcome withoutToken(Bearer bearer) {
        if (bearer instanceof Bearer.Refused refused) {
            return Outcome.failed(Failure.TOKEN_FAILURE, refused.cause());
        }
        return bearer instanceof Bearer.Missing
                ? Outcome.failed(
                        Failure.MISSING_TOKEN_SOURCE,
                        "Neither CRON_OAUTH_ISSUER nor CRON_DEV_CALLBACK_TOKEN is set on this node")
                : new Outcome.Unsent();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private Optional<Exchange> exchange(Callback callback, Bearer bearer, Consumer<Outcome> report) {
        if (!(bearer instanceof Bearer.Token token)) {
            report.accept(withoutToken(bearer));
            return Optional.empty();
        }
        Exchange exchange = new Exchange(client, callback, token.value(), starters);
        underWay.add(exchange);
        Future<?> deadline =
                timer.schedule(exchange::timeOut, callback.deadline() - System.nanoTime(), TimeUnit.NANOSECONDS);
        exchange.outcome().thenAccept(outcome -> {
            deadline.cancel(false);
            underWay.remove(exchange);
            report.accept(outcome);
        });
        return Optional.of(exchange);
    }

    /** Cuts every call that is still under way. */
    public void abandonAll() {
        underWay.forEach(exchange -> exchange.end(Failure.ABANDONED, "The node stopped before the reply came"));
    }

    @Override
    public void close() {
        starters.shutdownNow();
        timer.shutdownNow();
        client.close(CloseMode.IMMEDIATE);
    }
}

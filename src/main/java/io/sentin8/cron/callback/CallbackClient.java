package io.sentin8.cron.callback;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sentin8.cron.identity.Audience;
import io.sentin8.cron.identity.Bearer;
import io.sentin8.cron.identity.BearerSource;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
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
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;

/** Makes callbacks without holding a thread for any. It follows no redirect, keeps no cookie and uses no proxy. */
public final class CallbackClient implements AutoCloseable {
    private static final Logger LOG = System.getLogger(CallbackClient.class.getName());

    private final BearerSource bearers;
    private final Supplier<Connections> newConnections;
    private final Set<Exchange> underWay = ConcurrentHashMap.newKeySet();
    private final ExecutorService starters =
            Executors.newCachedThreadPool(new DefaultThreadFactory("cron-callback", true));
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, new DefaultThreadFactory("cron-deadlines", true));

    /** By job, a rejected bearer whose replacement has not had its turn. Else a slow issuer would excuse every 401. */
    private final Cache<String, Bearer.Token> rejected = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(5))
            .executor(Runnable::run)
            .build();

    private volatile Connections connections;

    public CallbackClient(BearerSource bearers, SSLContext tls) {
        this(bearers, tls, SystemDefaultDnsResolver.INSTANCE);
    }

    CallbackClient(BearerSource bearers, SSLContext tls, DnsResolver names) {
        this(bearers, () -> new Connections(tls, names));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // runs until the timer is shut down
    CallbackClient(BearerSource bearers, Supplier<Connections> newConnections) {
        this.bearers = bearers;
        this.newConnections = newConnections;
        connections = watched(newConnections.get());
        timer.setRemoveOnCancelPolicy(true);
        timer.scheduleWithFixedDelay(() -> connections.closeIdle(), 500, 500, TimeUnit.MILLISECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private Connections watched(Connections fresh) {
        fresh.death().thenAccept(cause -> {
            underWay.stream().filter(call -> call.uses(fresh)).forEach(call -> call.abandon(cause));
            LOG.log(Level.ERROR, cause + ". The calls that were under way are made again");
            fresh.close();
        });
        return fresh;
    }

    /** Replaces the HTTP client if one of its I/O threads has died. Answers the cause while no call can be made. */
    public Optional<String> checkAndHeal() {
        return connections.causeOfDeath().isEmpty() ? Optional.empty() : heal();
    }

    private synchronized Optional<String> heal() {
        Optional<String> cause = connections.causeOfDeath();
        if (cause.isEmpty() || starters.isShutdown()) {
            return cause;
        }
        try {
            connections = watched(newConnections.get());
            LOG.log(Level.WARNING, "The HTTP client works again");
            return Optional.empty();
        } catch (RuntimeException failure) {
            return Optional.of(cause.get() + ". No new one starts: " + failure.getMessage());
        }
    }

    /** Starts the calls and returns. Each outcome is reported exactly once, on some other thread or at once. */
    public <T> void send(List<T> items, Function<T, Callback> callbackOf, BiConsumer<T, Outcome> report) {
        checkAndHeal();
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
        Audience audience = callback.audience();
        if (audience == null) {
            report.accept(Outcome.failed(
                    Failure.MISSING_TARGET_CONFIG,
                    "No registered target covers " + callback.url().address()));
            return Optional.empty();
        }
        Bearer bearer = bearers.bearerFor(audience);
        return exchange(callback, bearer, Exchange::timeOut, outcome -> {
            if (bearer instanceof Bearer.Token sent
                    && outcome instanceof Outcome.Failed failed
                    && Objects.equals(failed.httpStatus(), 401)) {
                afterRejection(callback, audience, sent, outcome, report);
            } else {
                report.accept(outcome);
            }
        });
    }

    /** A job fails for a 401 once a second bearer has been rejected, or if there is no other. */
    private void afterRejection(
            Callback callback, Audience audience, Bearer.Token sent, Outcome rejection, Consumer<Outcome> report) {
        Consumer<Outcome> end = outcome -> {
            if (!(outcome instanceof Outcome.Unsent
                    || (outcome instanceof Outcome.Failed failed && failed.reason() == Failure.ABANDONED))) {
                rejected.invalidate(callback.jobId());
            }
            report.accept(outcome);
        };
        Optional.of(sent)
                .filter(rejected.get(callback.jobId(), job -> sent)::equals)
                .flatMap(first -> bearers.replace(audience, first))
                .ifPresentOrElse(fresh -> sendAgain(callback, fresh, end), () -> end.accept(rejection));
    }

    /** Once, and within the same attempt and deadline. Time that the issuer takes is not held against the owner. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void sendAgain(Callback callback, CompletableFuture<Bearer> fresh, Consumer<Outcome> report) {
        long left = callback.nanosLeft();
        fresh.completeOnTimeout(new Bearer.Awaited(), left, TimeUnit.NANOSECONDS)
                .thenAcceptAsync(
                        bearer -> {
                            Consumer<Exchange> atDeadline = callback.nanosLeft() > left / 10 * 9
                                    ? Exchange::timeOut
                                    : call -> call.abandon("The wait for a fresh bearer took part of timeout_ms");
                            exchange(callback, bearer, atDeadline, report).ifPresent(Exchange::start);
                        },
                        starters);
    }

    private static Outcome notSent(Bearer bearer) {
        if (bearer instanceof Bearer.Refused refused) {
            return Outcome.failed(Failure.TOKEN_FAILURE, refused.cause());
        }
        return bearer instanceof Bearer.Missing
                ? Outcome.failed(
                        Failure.MISSING_TOKEN_SOURCE,
                        "Neither CRON_SIGNING_KEY_FILE nor CRON_OAUTH_ISSUER is set on this node")
                : new Outcome.Unsent();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private Optional<Exchange> exchange(
            Callback callback, Bearer bearer, Consumer<Exchange> atDeadline, Consumer<Outcome> report) {
        if (!(bearer instanceof Bearer.Token token) || callback.isOverdue()) {
            report.accept(notSent(bearer));
            return Optional.empty();
        }
        Exchange exchange = new Exchange(connections, callback, token.value(), starters);
        underWay.add(exchange);
        Future<?> deadline =
                timer.schedule(() -> atDeadline.accept(exchange), callback.nanosLeft(), TimeUnit.NANOSECONDS);
        exchange.outcome().thenAccept(outcome -> {
            deadline.cancel(false);
            underWay.remove(exchange);
            report.accept(outcome);
        });
        return Optional.of(exchange);
    }

    /** Cuts every call that is still under way. */
    public void abandonAll() {
        underWay.forEach(exchange -> exchange.abandon("The node stopped before the reply came"));
    }

    @Override
    public synchronized void close() {
        starters.shutdownNow();
        timer.shutdownNow();
        connections.close();
    }
}

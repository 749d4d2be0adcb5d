package io.sentin8.cron.callback;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.nio.AsyncConnectionEndpoint;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOReactorShutdownException;
import org.jspecify.annotations.Nullable;

/**
 * One call, from taking a connection to its single outcome. It owns the connection, so it can cut it at any time.
 * A call without a whole reply is a timeout or a decode failure if the owner may have run it, and only then.
 */
@SuppressWarnings("FutureReturnValueIgnored") // every path ends in the outcome
final class Exchange {
    /** A connection that was closed already says so within a round trip. One that dies later had the owner at work. */
    private static final long UNSEEN_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Connections connections;
    private final Callback callback;
    private final String bearer;
    private final Executor starter;
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private final AtomicReference<@Nullable AsyncConnectionEndpoint> connection = new AtomicReference<>();
    private volatile @Nullable RoundTrip trip;
    private volatile boolean mayHaveRunBefore;
    private boolean sent;
    private boolean ended;

    Exchange(Connections connections, Callback callback, String bearer, Executor starter) {
        this.connections = connections;
        this.callback = callback;
        this.bearer = bearer;
        this.starter = starter;
    }

    CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    boolean uses(Connections these) {
        return connections == these;
    }

    /** Blocks only to look up the host's name, and only if no connection is open. */
    void start() {
        start(callback.mayReuseConnection());
    }

    private void start(boolean mayReuse) {
        if (connections.causeOfDeath().isPresent()) {
            abandon(connections.causeOfDeath().get());
        } else if (mayStillSend()) {
            try {
                connections.lease(callback.url(), mayReuse).whenComplete((lease, failure) -> {
                    if (failure == null) {
                        send(lease);
                    } else {
                        fail(failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure);
                    }
                });
            } catch (RuntimeException refused) {
                fail(refused);
            }
        }
    }

    private void send(Connections.Lease lease) {
        connection.set(lease.endpoint());
        if (!mayStillSend()) {
            discard(CloseMode.GRACEFUL);
            return;
        }
        try {
            RoundTrip current = new RoundTrip(lease.endpoint(), callback, bearer, this::beginWriting);
            trip = current;
            long began = System.nanoTime();
            current.run().whenComplete((reply, failure) -> {
                if (failure == null) {
                    answered(current, reply);
                } else if (lease.reused() && !current.replyHasBegun() && System.nanoTime() - began < UNSEEN_NANOS) {
                    repeatOnNewConnection();
                } else {
                    fail(failure);
                }
            });
        } catch (RuntimeException broken) {
            fail(broken);
        }
    }

    /** The deadline lies within the lease, so a node that was frozen sends nothing on a lease that it has lost. */
    private synchronized boolean mayStillSend() {
        return !ended && !callback.isOverdue();
    }

    private synchronized boolean beginWriting() {
        boolean may = mayStillSend();
        sent |= may;
        return may;
    }

    private void answered(RoundTrip current, Reply reply) {
        AsyncConnectionEndpoint used = current.leavesConnectionReusable() ? connection.getAndSet(null) : null;
        if (used != null) {
            connections.giveBack(used);
        }
        discard(CloseMode.GRACEFUL);
        Outcome answer = reply.outcome();
        end(answer, answer);
    }

    /** The owner has most likely closed the connection before it saw the call. */
    private void repeatOnNewConnection() {
        synchronized (this) {
            mayHaveRunBefore = sent;
        }
        discard(CloseMode.IMMEDIATE);
        starter.execute(() -> start(false));
    }

    private void fail(Throwable cause) {
        if (outcome.isDone()) {
            return;
        }
        if (cause instanceof Connections.Dropped || cause instanceof IOReactorShutdownException) {
            // If an I/O thread is dying, the call is abandoned before this runs.
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, starter).execute(() -> blameOwner(cause));
        } else if (!callback.isOverdue()) { // else the deadline's timer ends it
            blameOwner(cause);
        }
    }

    private void blameOwner(Throwable cause) {
        String detail = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        Failure ifUnsent = cause instanceof AddressGuard.Refused
                ? Failure.ADDRESS_REFUSED
                : cause instanceof SSLException ? Failure.TLS_FAILURE : Failure.CONNECT_FAILURE;
        RoundTrip last = trip;
        // TLS 1.3 refuses a client only after the client's side of the handshake has ended.
        boolean refused = cause instanceof SSLException && !mayHaveRunBefore && (last == null || !last.replyHasBegun());
        end(
                Outcome.failed(ifUnsent, detail),
                failure(
                        refused ? Failure.TLS_FAILURE : Failure.DECODE_FAILURE,
                        mayHaveRunBefore ? Outcome.SENT_TWICE + detail : detail));
    }

    void timeOut() {
        end(
                Outcome.failed(Failure.CONNECT_FAILURE, "No connection was made within timeout_ms"),
                failure(Failure.TIMEOUT, "No whole reply came within timeout_ms"));
    }

    /** For a cause on the node's side, which costs the job no retry. */
    void abandon(String cause) {
        end(new Outcome.Unsent(), failure(Failure.ABANDONED, cause));
    }

    /** A whole reply stands, whatever happens to the rest of the request. */
    private Outcome failure(Failure reason, String detail) {
        RoundTrip last = trip;
        Reply reply = last == null ? null : last.reply();
        if (last == null || reply == null) {
            return Outcome.failed(reason, detail);
        }
        return last.replyIsWhole() ? reply.outcome() : reply.failure(reason, detail);
    }

    private void end(Outcome ifUnsent, Outcome ifSent) {
        Outcome result;
        synchronized (this) {
            ended = true;
            result = sent ? ifSent : ifUnsent;
        }
        // In this order: cutting the connection reports a failure of its own.
        outcome.complete(result);
        discard(CloseMode.IMMEDIATE);
    }

    private void discard(CloseMode how) {
        AsyncConnectionEndpoint used = connection.getAndSet(null);
        if (used != null) {
            connections.discard(used, how);
        }
    }
}

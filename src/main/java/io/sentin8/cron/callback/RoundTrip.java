package io.sentin8.cron.callback;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.apache.hc.client5.http.nio.AsyncConnectionEndpoint;
import org.apache.hc.core5.http.ContentLengthStrategy;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.impl.BasicEntityDetails;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.AsyncClientExchangeHandler;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.apache.hc.core5.http.nio.RequestChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One request and its reply, on one connection. */
final class RoundTrip implements AsyncClientExchangeHandler {
    /** An owner that has answered early gets the rest of the request, unless it stops reading for this long. */
    private static final Timeout STOPPED_READING = Timeout.ofSeconds(1);

    private final AsyncConnectionEndpoint connection;
    private final Callback callback;
    private final String bearer;
    private final BooleanSupplier mayWrite;
    private final ByteBuffer body;
    private final HttpContext context = HttpCoreContext.create();
    private final CompletableFuture<Reply> end = new CompletableFuture<>();
    private volatile @Nullable Reply reply;
    private volatile boolean whole;
    private boolean endsWithConnection;
    private boolean reusable;

    /** The condition is asked just before the first byte is written. */
    RoundTrip(AsyncConnectionEndpoint connection, Callback callback, String bearer, BooleanSupplier mayWrite) {
        this.connection = connection;
        this.callback = callback;
        this.bearer = bearer;
        this.mayWrite = mayWrite;
        this.body = ByteBuffer.wrap(callback.body().get());
    }

    /** Completes with a whole reply, or with what kept it from coming. */
    CompletableFuture<Reply> run() {
        connection.execute("", this, context);
        return end;
    }

    /** As much as has come; null until its head is whole. */
    @Nullable
    Reply reply() {
        return reply;
    }

    boolean replyHasBegun() {
        return reply != null || ReplyHeadParser.hasBegun(context);
    }

    boolean replyIsWhole() {
        return whole;
    }

    /** Not after an early reply: the owner may take the rest of the request for the next one. */
    boolean leavesConnectionReusable() {
        return reusable;
    }

    @Override
    public void produceRequest(RequestChannel channel, HttpContext call) throws HttpException, IOException {
        if (!mayWrite.getAsBoolean()) {
            throw new HttpException("The call has ended");
        }
        BasicHttpRequest request =
                new BasicHttpRequest("POST", null, null, callback.url().requestTarget());
        request.addHeader("Host", callback.url().authority());
        request.addHeader("User-Agent", "Sentin8-Cron");
        request.addHeader("Content-Type", "application/json");
        request.addHeader("Authorization", "Bearer " + bearer);
        callback.headers().forEach(request::addHeader);
        channel.sendRequest(request, new BasicEntityDetails(body.remaining(), ContentType.APPLICATION_JSON), call);
    }

    @Override
    public int available() {
        return body.remaining();
    }

    @Override
    public void produce(DataStreamChannel channel) throws IOException {
        channel.write(body);
        if (!body.hasRemaining()) {
            channel.endStream();
        }
    }

    @Override
    public void consumeResponse(HttpResponse head, @Nullable EntityDetails content, HttpContext call)
            throws HttpException {
        reply = new Reply(head, bearer);
        reusable = !body.hasRemaining();
        if (content == null) {
            streamEnd(null);
        } else {
            endsWithConnection = ReplyHeadParser.bodyLength(head) == ContentLengthStrategy.UNDEFINED;
        }
    }

    @Override
    public void consume(ByteBuffer bytes) {
        requireNonNull(reply).add(bytes);
    }

    @Override
    public void streamEnd(@Nullable List<? extends Header> trailers) {
        whole = true;
        reusable &= !endsWithConnection;
        if (body.hasRemaining()) {
            connection.setSocketTimeout(STOPPED_READING);
        }
    }

    /** A body of no declared length ends with the connection, also by a reset or without TLS's closing message. */
    @Override
    public void failed(Exception cause) {
        reusable = false;
        whole |= endsWithConnection && cause instanceof IOException && !(cause instanceof Connections.Dropped);
        if (whole) {
            end.complete(requireNonNull(reply));
        } else {
            end.completeExceptionally(cause);
        }
    }

    /** Called last, when the request is written and the reply is read, or after a failure. */
    @Override
    public void releaseResources() {
        if (whole) {
            end.complete(requireNonNull(reply));
        } else {
            cancel();
        }
    }

    @Override
    public void cancel() {
        failed(new Connections.Dropped());
    }

    @Override
    public void updateCapacity(CapacityChannel channel) throws IOException {
        channel.update(Integer.MAX_VALUE);
    }

    @Override
    public void consumeInformation(HttpResponse interim, HttpContext call) {}
}

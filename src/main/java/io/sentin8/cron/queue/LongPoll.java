package io.sentin8.cron.queue;

import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.web.Replies;
import io.sentin8.cron.web.RequestShare;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.CompletionCallback;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A worker at the end of an HTTP connection. */
record LongPoll(AsyncResponse response, RequestShare share) implements Worker {
    /** Time enough for a host in the same data centre to refuse the first byte. */
    private static final Duration ECHO = Duration.ofMillis(2);

    @Override
    public void answer(JsonObject reply) {
        response.resume(Replies.ok(reply));
    }

    /**
     * Servers learn of a closed connection only when a write to it fails, and the first write never does. So the JSON
     * comes between two blanks. A worker cannot have taken a reply that broke off, since it lacks the last chunk.
     */
    @Override
    public void answerIfThere(JsonObject reply, Runnable otherwise) {
        AtomicBoolean ended = new AtomicBoolean();
        Consumer<Boolean> end = written -> {
            if (ended.compareAndSet(false, true)) {
                share.release();
                if (!written) {
                    otherwise.run();
                }
            }
        };
        try {
            byte[] json = Json.bytes(reply);
            share.holdReply(json.length, true);
            response.register((CompletionCallback) failure -> end.accept(false)); // if it never came to the body
            if (!response.resume(Replies.streamed(out -> end.accept(write(json, out))))) {
                end.accept(false);
            }
        } catch (RuntimeException failure) {
            end.accept(false);
            refuse(failure);
        }
    }

    private static boolean write(byte[] json, OutputStream out) {
        try {
            send(out, new byte[] {' '});
            LockSupport.parkNanos(ECHO.toNanos());
            send(out, json);
            send(out, new byte[] {'\n'});
            return true;
        } catch (IOException hungUp) {
            return false;
        }
    }

    private static void send(OutputStream out, byte[] bytes) throws IOException {
        out.write(bytes);
        out.flush();
    }

    @Override
    public void refuse(RuntimeException failure) {
        response.resume(failure);
    }
}

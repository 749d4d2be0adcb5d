package io.sentin8.cron.queue;

import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.web.Replies;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A worker at the end of an HTTP connection. */
record LongPoll(AsyncResponse response) implements Worker {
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
        StreamingOutput body = out -> {
            try {
                send(out, new byte[] {' '});
                LockSupport.parkNanos(ECHO.toNanos());
                send(out, Json.bytes(reply));
                send(out, new byte[] {'\n'});
            } catch (IOException hungUp) {
                otherwise.run();
            }
        };
        if (!response.resume(Replies.streamed(body))) {
            otherwise.run();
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

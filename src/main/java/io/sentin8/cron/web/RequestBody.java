package io.sentin8.cron.web;

import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Reads one request's body within the limit. Large bodies take turns, so that many at once cannot fill the heap. */
final class RequestBody {
    private static final int SMALL_BYTES = 2 << 20;
    private static final Semaphore LARGE_BODIES = new Semaphore(2, true);
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private boolean large;

    byte[] read(ContainerRequestContext request) {
        if (request.getLength() > JsonInput.MAX_BYTES) {
            throw tooLarge();
        }
        try {
            InputStream stream = request.getEntityStream();
            byte[] start = stream.readNBytes(SMALL_BYTES);
            if (start.length < SMALL_BYTES) {
                return start;
            }
            awaitTurn();
            byte[] rest = stream.readNBytes(JsonInput.MAX_BYTES - SMALL_BYTES);
            if (stream.read() >= 0) {
                throw tooLarge();
            }
            return ByteBuffer.allocate(start.length + rest.length)
                    .put(start)
                    .put(rest)
                    .array();
        } catch (IOException broken) {
            throw Problem.invalid("body", "broke off before its end");
        }
    }

    private void awaitTurn() {
        try {
            large = LARGE_BODIES.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        if (!large) {
            throw Problem.unavailable("This node is busy with other large requests; try again shortly", null);
        }
    }

    private static Problem tooLarge() {
        return Problem.of(413, List.of(new FieldError("body", "must be at most 16 MiB")));
    }

    void release() {
        if (large) {
            large = false;
            LARGE_BODIES.release();
        }
    }
}

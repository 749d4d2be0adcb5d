package io.sentin8.cron.web;

import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/** Reads one request's body, within the limits on its size and time. */
final class RequestBody {
    private static final Duration LONGEST_UPLOAD = Duration.ofMinutes(5);

    private RequestBody() {}

    /** The length is negative if the client has not told it. */
    static byte[] read(InputStream stream, int length, RequestShare share) {
        if (length > JsonInput.MAX_BYTES) {
            throw tooLarge();
        }
        long end = System.nanoTime() + LONGEST_UPLOAD.toNanos();
        try {
            byte[] start = stream.readNBytes(RequestShare.FREE_BYTES);
            if (start.length < RequestShare.FREE_BYTES) {
                return start;
            }
            share.holdArrivingBody(length < 0 ? JsonInput.MAX_BYTES : length);
            ByteArrayOutputStream body = new ByteArrayOutputStream(Math.max(length, start.length));
            for (int count = start.length; count >= 0; count = stream.read(start)) {
                if (body.size() + count > JsonInput.MAX_BYTES) {
                    throw tooLarge();
                }
                if (System.nanoTime() - end > 0) {
                    throw Problem.of(408, List.of(new FieldError("body", "must arrive within five minutes")));
                }
                body.write(start, 0, count);
            }
            share.holdBodyAtWork(body.size());
            return body.toByteArray();
        } catch (IOException broken) {
            throw Problem.invalid("body", "broke off before its end");
        }
    }

    private static Problem tooLarge() {
        return Problem.of(413, List.of(new FieldError("body", "must be at most 16 MiB")));
    }
}

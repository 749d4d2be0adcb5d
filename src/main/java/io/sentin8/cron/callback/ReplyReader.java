package io.sentin8.cron.callback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Reads a reply to its end. Of a failure it keeps the first 4 KiB, less the bearer; of a success, nothing. */
final class ReplyReader implements AsyncResponseConsumer<Outcome> {

    private static final String REDACTED = "[redacted]";

    private final String bearer;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream(0);
    private volatile @Nullable HttpResponse head;
    private @Nullable FutureCallback<Outcome> whenRead;

    ReplyReader(String bearer) {
        this.bearer = bearer;
    }

    @Override
    public void consumeResponse(
            HttpResponse response,
            @Nullable EntityDetails body,
            HttpContext context,
            FutureCallback<Outcome> whenRead) {
        this.head = response;
        this.whenRead = whenRead;
        if (body == null) {
            streamEnd(List.of());
        }
    }

    /** Keeps a little more than is shown, so that a bearer that straddles the limit is still recognised. */
    @Override
    public void consume(ByteBuffer bytes) {
        int room = isSuccess() ? 0 : Outcome.KEPT_BYTES + bearer.length() - kept.size();
        byte[] wanted = new byte[Math.min(room, bytes.remaining())];
        bytes.get(wanted).position(bytes.limit());
        kept.writeBytes(wanted);
    }

    @Override
    public void streamEnd(@Nullable List<? extends Header> trailers) {
        requireNonNull(whenRead)
                .completed(
                        isSuccess()
                                ? new Outcome.Succeeded(requireNonNull(head).getCode())
                                : failure(Failure.UPSTREAM_STATUS, null));
    }

    private boolean isSuccess() {
        return requireNonNull(head).getCode() / 100 == 2;
    }

    /** A failure, with whatever has been read so far. */
    Outcome.Failed failure(Failure reason, @Nullable String detail) {
        HttpResponse response = head;
        String shownDetail = detail == null ? null : shown(detail);
        return response == null
                ? new Outcome.Failed(reason, shownDetail, null, null, Duration.ZERO)
                : new Outcome.Failed(
                        reason, shownDetail, response.getCode(), shown(kept.toString(UTF_8)), retryAfter(response));
    }

    /** The text may end in the middle of a bearer, so a tail that begins one goes too. */
    private String shown(String text) {
        String clean = text.replace(bearer, REDACTED).replace('\0', '\uFFFD');
        int tail = IntStream.range(8, bearer.length())
                .filter(length -> clean.regionMatches(clean.length() - length, bearer, 0, length))
                .max()
                .orElse(0);
        return Outcome.excerpt(clean.substring(0, clean.length() - tail));
    }

    private static Duration retryAfter(HttpResponse response) {
        Header header = response.getFirstHeader("Retry-After");
        String value = header == null ? "" : header.getValue().strip();
        if (value.matches("[0-9]+")) {
            return Duration.ofSeconds(value.length() > 9 ? Integer.MAX_VALUE : Long.parseLong(value));
        }
        // A date is on the owner's clock, so it is measured from the owner's own Date where there is one.
        Instant until = DateUtils.parseStandardDate(value);
        Instant sent = requireNonNullElse(DateUtils.parseStandardDate(response, "Date"), Instant.now());
        return until == null ? Duration.ZERO : Duration.between(sent, until);
    }

    @Override
    public void updateCapacity(CapacityChannel channel) throws IOException {
        channel.update(Integer.MAX_VALUE);
    }

    @Override
    public void informationResponse(HttpResponse response, HttpContext context) {}

    @Override
    public void failed(Exception cause) {}

    @Override
    public void releaseResources() {}
}

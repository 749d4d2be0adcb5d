package io.sentin8.cron.callback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hc.client5.http.entity.DeflateInputStream;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.jspecify.annotations.Nullable;

/** What is kept of a reply: of a failure the first 4 KiB as text, less the bearer; of a success, nothing. */
final class Reply {
    private static final String REDACTED = "[redacted]";

    private final HttpResponse head;
    private final String bearer;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream(0);

    Reply(HttpResponse head, String bearer) {
        this.head = head;
        this.bearer = bearer;
    }

    void add(ByteBuffer bytes) {
        byte[] wanted = new byte[isSuccess() ? 0 : Math.min(room() - kept.size(), bytes.remaining())];
        bytes.get(wanted).position(bytes.limit());
        kept.writeBytes(wanted);
    }

    /** More than is shown: a bearer that straddles the limit must be recognised, and UTF-16 takes twice the bytes. */
    private int room() {
        return 2 * (Outcome.KEPT_BYTES + bearer.length());
    }

    private boolean isSuccess() {
        return head.getCode() / 100 == 2;
    }

    /** Once all of it has come. */
    Outcome outcome() {
        if (isSuccess()) {
            return new Outcome.Succeeded(head.getCode());
        }
        boolean redirect = head.getCode() / 100 == 3 && head.containsHeader("location");
        return failure(Failure.UPSTREAM_STATUS, redirect ? "Location: " + header("location") : null);
    }

    /** A failure, with whatever has been read so far. */
    Outcome.Failed failure(Failure reason, @Nullable String detail) {
        return new Outcome.Failed(
                reason, detail == null ? null : shown(detail), head.getCode(), shown(text()), retryAfter());
    }

    private String text() {
        byte[] body = kept.toByteArray();
        List<String> codings = Stream.of("transfer-encoding", "content-encoding")
                .flatMap(name -> ReplyHeadParser.values(head, name).stream())
                .toList();
        for (String coding : codings) {
            if (coding.matches("(x-)?gzip|deflate")) {
                body = inflated(body, coding);
            } else if (coding.matches("br|zstd|compress") && body.length > 0) {
                return "[a body compressed with " + coding + "]";
            }
        }
        return new String(body, charset());
    }

    /** As far as the kept bytes go, and no further than there is room. A body that only claims the coding stays. */
    private byte[] inflated(byte[] packed, String coding) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        InputStream source = new ByteArrayInputStream(packed);
        try (InputStream in = coding.equals("deflate") ? new DeflateInputStream(source) : new GZIPInputStream(source)) {
            byte[] part = new byte[512];
            for (int read = in.read(part); read >= 0 && plain.size() < room(); read = in.read(part)) {
                plain.write(part, 0, read);
            }
            return plain.toByteArray();
        } catch (IOException cutOrNotPacked) {
            return plain.size() == 0 ? packed : plain.toByteArray();
        }
    }

    private Charset charset() {
        try {
            return ContentType.getCharset(ContentType.parseLenient(header("content-type")), UTF_8);
        } catch (IllegalArgumentException malformed) {
            return UTF_8;
        }
    }

    /** In a URL the bearer may be escaped. */
    private String shown(String text) {
        return Outcome.excerpt(
                without(without(text, bearer), URLEncoder.encode(bearer, UTF_8)).replace('\0', '\uFFFD'));
    }

    /** The text may end in the middle of the secret, so a tail that begins it goes too. */
    private static String without(String text, String secret) {
        String clean = text.replace(secret, REDACTED);
        int tail = IntStream.range(8, secret.length())
                .filter(length -> clean.regionMatches(clean.length() - length, secret, 0, length))
                .max()
                .orElse(0);
        return clean.substring(0, clean.length() - tail);
    }

    private Duration retryAfter() {
        String value = header("retry-after");
        if (value.matches("[0-9]+")) {
            return Duration.ofSeconds(value.length() > 9 ? Integer.MAX_VALUE : Long.parseLong(value));
        }
        // A date is on the owner's clock, so it is measured from the owner's own Date where there is one.
        Instant until = DateUtils.parseStandardDate(value);
        Instant sent = requireNonNullElse(DateUtils.parseStandardDate(header("date")), Instant.now());
        return until == null ? Duration.ZERO : Duration.between(sent, until);
    }

    private String header(String name) {
        Header header = head.getFirstHeader(name);
        return header == null ? "" : header.getValue();
    }
}

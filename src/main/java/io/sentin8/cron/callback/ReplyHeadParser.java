package io.sentin8.cron.callback;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ContentLengthStrategy;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpMessage;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.message.BasicHttpResponse;
import org.apache.hc.core5.http.nio.NHttpMessageParser;
import org.apache.hc.core5.http.nio.SessionInputBuffer;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** Reads the heads of one connection's replies. It keeps only the headers that matter, so a head may have any size. */
final class ReplyHeadParser implements NHttpMessageParser<HttpResponse> {
    private static final String START = "HTTP/1.";
    private static final Pattern REST_OF_STATUS_LINE = Pattern.compile("(?s)(\\d)[ \t]+([1-9]\\d\\d)(\\D.*)?");
    private static final Set<String> KEPT = Set.of(
            "connection",
            "content-encoding",
            "content-length",
            "content-type",
            "date",
            "location",
            "retry-after",
            "transfer-encoding");

    /** Of any other header that comes twice, the first stands. */
    private static final Set<String> LISTS = Set.of("connection", "content-length", "transfer-encoding");

    private final LineReader lines = new LineReader();
    private boolean reused;
    private boolean expected;
    private boolean interim;

    /** How much of {@link #START} has just been read. */
    private int matched;

    private @Nullable HttpResponse head;

    /** A request is about to be written. */
    void expectReply(HttpContext call) {
        expected = true;
        interim = false;
        call.setAttribute(ReplyHeadParser.class.getName(), this);
    }

    /** Whether the call has got a byte of its reply, which has no whole head yet. */
    static boolean hasBegun(HttpContext call) {
        return call.getAttribute(ReplyHeadParser.class.getName()) instanceof ReplyHeadParser parser
                && (parser.matched > 0 || parser.interim);
    }

    @Override
    public @Nullable HttpResponse parse(SessionInputBuffer input, boolean endOfStream) throws IOException {
        if (!expected && input.hasData()) {
            throw new ProtocolException("The owner sent more than its reply");
        }
        while (input.hasData()) {
            if (matched < START.length()) {
                seekStart(input.read());
                continue;
            }
            String line = lines.next(input);
            HttpResponse reply = head;
            if (line == null) {
                break;
            } else if (reply == null) {
                head = status(line);
            } else if (!line.isEmpty()) {
                keep(reply, line);
            } else if (reply.getCode() < 200) {
                interim = true;
                reset();
            } else {
                expected = false;
                reused = true;
                return reply;
            }
        }
        return null;
    }

    /** On a reused connection, what comes first may be the late surplus of the reply before. */
    private void seekStart(int octet) throws ProtocolException {
        if (octet == START.charAt(matched)) {
            matched++;
        } else if (reused || (matched == 0 && Character.isWhitespace(octet))) {
            matched = octet == START.charAt(0) ? 1 : 0;
        } else {
            throw new ProtocolException("The reply is not HTTP/1.1");
        }
    }

    private static HttpResponse status(String restOfLine) throws ProtocolException {
        Matcher parts = REST_OF_STATUS_LINE.matcher(restOfLine);
        if (!parts.matches()) {
            throw new ProtocolException("The reply has a malformed status line");
        }
        HttpResponse reply = new BasicHttpResponse(Integer.parseInt(parts.group(2)), "");
        reply.setVersion(parts.group(1).equals("0") ? HttpVersion.HTTP_1_0 : HttpVersion.HTTP_1_1);
        return reply;
    }

    private static void keep(HttpResponse reply, String line) {
        int colon = line.indexOf(':');
        String name = line.substring(0, Math.max(0, colon)).stripTrailing().toLowerCase(Locale.ROOT);
        if (!KEPT.contains(name)) {
            return;
        }
        String value = line.substring(colon + 1).strip();
        Header earlier = reply.getFirstHeader(name);
        if (earlier == null) {
            reply.addHeader(name, value);
        } else if (LISTS.contains(name) && earlier.getValue().length() < LineReader.KEPT) {
            reply.setHeader(name, earlier.getValue() + "," + value);
        }
    }

    @Override
    public void reset() {
        matched = 0;
        head = null;
    }

    /** By RFC 9112, section 6.3. Proxies repeat these headers, which is harmless while the copies agree. */
    static long bodyLength(HttpMessage reply) throws HttpException {
        List<String> codings = values(reply, "transfer-encoding");
        if (!codings.isEmpty() && !codings.equals(List.of("identity"))) {
            return codings.contains("chunked") ? ContentLengthStrategy.CHUNKED : ContentLengthStrategy.UNDEFINED;
        }
        List<String> lengths = values(reply, "content-length");
        if (lengths.isEmpty()) {
            return ContentLengthStrategy.UNDEFINED;
        }
        try {
            long length = Long.parseLong(lengths.get(0));
            if (length >= 0 && lengths.size() == 1) {
                return length;
            }
            throw new HttpException("The reply has no single Content-Length");
        } catch (NumberFormatException malformed) {
            throw new HttpException("The reply has a malformed Content-Length", malformed);
        }
    }

    /** The distinct values of a header that is a list, in lower case. */
    static List<String> values(HttpMessage reply, String name) {
        Header header = reply.getFirstHeader(name);
        return header == null
                ? List.of()
                : Stream.of(header.getValue().toLowerCase(Locale.ROOT).split(",", -1))
                        .map(String::strip)
                        .filter(value -> !value.isEmpty())
                        .distinct()
                        .toList();
    }
}

package io.sentin8.cron.callback;

import static io.sentin8.cron.testing.Documents.patiently;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.sentin8.cron.identity.FixedBearer;
import io.sentin8.cron.testing.Calls;
import io.sentin8.cron.testing.Certificates;
import io.sentin8.cron.testing.Owner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The test is the owner, byte by byte. Over TLS it never sends the closing message. */
@ParameterizedClass
@ValueSource(strings = {"http", "https"})
class RepliesTest {
    private static final String STATUS = "HTTP/1.1 200 OK\r\n";
    private static final String TWO_BYTES = "Content-Length: 2\r\n\r\nok";
    private static final String OK = STATUS + TWO_BYTES;
    private static final String CHUNKED = STATUS + "Transfer-Encoding: chunked\r\n\r\n";
    private static final Outcome SUCCESS = new Outcome.Succeeded(200);

    /** More than the sockets' buffers hold. */
    private static final int LARGE = 16 << 20;

    @Parameter
    String scheme;

    private final CallbackClient callbacks = new CallbackClient(FixedBearer.of(Owner.BEARER), Certificates.CLIENT);
    private final List<Socket> accepted = new ArrayList<>();
    private ServerSocket server;

    /** The owner's end of a connection. */
    private record Peer(Socket raw, Socket socket) {
        Peer readsHead() throws IOException {
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                int octet = socket.getInputStream().read();
                assertThat(octet).isNotNegative();
                head.append((char) octet);
            }
            assertThat(head).startsWith("POST /run HTTP/1.1\r\n");
            return this;
        }

        Peer readsRequest() throws IOException {
            readsHead().socket.getInputStream().skipNBytes(1);
            return this;
        }

        Peer writes(String bytes) throws IOException {
            socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
            return this;
        }

        void closes() throws IOException {
            raw.shutdownOutput();
        }

        void resets() throws IOException {
            raw.setSoLinger(true, 0);
            raw.close();
        }
    }

    @BeforeEach
    void listen() throws IOException {
        server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        server.setSoTimeout(30_000);
    }

    @AfterEach
    void close() throws IOException {
        callbacks.close();
        server.close();
        for (Socket socket : accepted) {
            socket.close();
        }
    }

    static Stream<Arguments> wholeReplies() {
        String longLine = "X-Long: " + "x".repeat(1 << 20) + "\r\n";
        String manyLines = "Set-Cookie: a=b\r\nConnection: keep-alive\r\n".repeat(20_000);
        return Stream.of(
                arguments("a long header", STATUS + longLine + TWO_BYTES),
                arguments("many headers", STATUS + manyLines + TWO_BYTES),
                arguments("odd headers", STATUS + "A : b\r\nno colon\r\nC: d\r\n e\r\nF: \0\u00ff\r\n" + TWO_BYTES),
                arguments("a large body", STATUS + "Content-Length: 5000000\r\n\r\n" + "x".repeat(5_000_000)),
                arguments(
                        "1xx first",
                        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\n" + longLine + "\r\n" + OK),
                arguments("HTTP/1.0", "HTTP/1.0 200 OK\r\n" + TWO_BYTES),
                arguments("no reason, bare line feeds", "\nHTTP/1.1 200\nContent-Length: 0\n\n"),
                arguments("a repeated length", STATUS + "Content-Length: 2\r\n" + TWO_BYTES),
                arguments("trailers", CHUNKED + "2;a=b\r\nok\r\n0\r\n" + longLine + manyLines + "\r\n"),
                arguments(
                        "many chunks",
                        CHUNKED + "1\r\nx\r\n".repeat(9_000) + "1388\r\n" + "x".repeat(5_000) + "\r\n0\r\n\r\n"),
                arguments("two codings", STATUS + "Transfer-Encoding: gzip, Chunked\r\n\r\n0\r\n\r\n"),
                arguments("204 with a length", "HTTP/1.1 204 No Content\r\nContent-Length: 9\r\n\r\n"),
                arguments("204 with a body", "HTTP/1.1 204 No Content\r\n" + TWO_BYTES),
                arguments("surplus", OK + "more"),
                arguments("a second reply", OK + "HTTP/1.1 500 Oops\r\n" + TWO_BYTES));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("wholeReplies")
    void aWholeReplyIsASuccessWhateverItCarries(String kind, String reply) throws IOException {
        CompletableFuture<Outcome> outcome = call();
        accept().readsRequest().writes(reply);

        assertThat(outcome.join()).as(kind).isInstanceOf(Outcome.Succeeded.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyOfNoDeclaredLengthEndsWithTheConnection(boolean reset) throws IOException {
        CompletableFuture<Outcome> outcome = call();
        hangUp(accept().readsRequest().writes(STATUS + "\r\n" + "x".repeat(9_000)), reset);

        assertThat(outcome.join()).isEqualTo(SUCCESS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "SSH-2.0-OpenSSH\r\n\r\n",
                "HTTP/1.1 000 None\r\n\r\n",
                "HTTP/1.1 100 Continue\r\n\r\n",
                STATUS + "Content-Le",
                STATUS + "Content-Length: 50\r\n\r\ncut short",
                STATUS + "Content-Length: 3\r\n" + TWO_BYTES,
                STATUS + "Content-Length: -2\r\n\r\n",
                CHUNKED + "2\r\nok\r\n",
                CHUNKED + "-5\r\nok\r\n0\r\n\r\n",
                CHUNKED + "ffffffffffffffffff\r\n"
            })
    void aReplyThatIsNotWholeHttpIsADecodeFailureAndIsNotRepeated(String reply) throws IOException {
        CompletableFuture<Outcome> outcome = call();
        accept().readsRequest().writes(reply).closes();

        assertThat(outcome.join()).extracting("reason").isEqualTo(Failure.DECODE_FAILURE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallThatDiesOnAReusedConnectionIsMadeAgainOnANewOne(boolean reset) throws IOException {
        List<CompletableFuture<Outcome>> first = List.of(call(), call());
        List<Peer> pooled = List.of(accept().readsRequest(), accept().readsRequest());
        pooled.get(0).writes(OK);
        CompletableFuture.anyOf(first.get(0), first.get(1)).join();
        pooled.get(1).writes(OK);
        first.forEach(CompletableFuture::join);

        CompletableFuture<Outcome> outcome = call();
        hangUp(pooled.get(1).readsRequest(), reset);
        accept().readsRequest().writes(OK);

        assertThat(outcome.join()).isEqualTo(SUCCESS);
    }

    @Test
    void aCallThatTheOwnerHadForSecondsIsNotRepeatedInItsAttempt() throws IOException {
        Peer peer = pooled();
        CompletableFuture<Outcome> outcome = call();
        peer.readsRequest();

        patiently().during(Duration.ofMillis(3_100)).until(() -> !outcome.isDone());
        peer.resets();

        assertThat(((Outcome.Failed) outcome.join()).reason()).isEqualTo(Failure.DECODE_FAILURE);
    }

    @Test
    void aCallIsRepeatedOnlyOnce() throws IOException {
        Peer pooled = pooled();
        CompletableFuture<Outcome> outcome = call();
        pooled.readsRequest().closes();
        accept().readsRequest().closes();

        assertThat(outcome.join()).extracting("reason").isEqualTo(Failure.DECODE_FAILURE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HT", "HTTP/1.1 102 Processing\r\n\r\n", STATUS + "Content-Length: 2\r\n\r\n"})
    void aCallWhoseReplyHasBegunIsNotRepeated(String begun) throws IOException {
        Peer pooled = pooled();
        CompletableFuture<Outcome> outcome = call();
        pooled.readsRequest().writes(begun).closes();

        assertThat(outcome.join()).extracting("reason").isEqualTo(Failure.DECODE_FAILURE);
    }

    @Test
    void anOwnerThatDiesInACallMayHaveRunItThoughItRefusesTheRepeat() throws IOException {
        Peer pooled = pooled();
        CompletableFuture<Outcome> outcome = call();
        pooled.readsRequest();
        server.close();
        pooled.resets();

        assertThat(outcome.join()).extracting("reason").isEqualTo(Failure.DECODE_FAILURE);
    }

    @Test
    void aSecondReplyIsNotTakenForTheNextCalls() throws IOException {
        CompletableFuture<Outcome> first = call();
        accept().readsRequest().writes(OK + "HTTP/1.1 500 Oops\r\n" + TWO_BYTES);
        first.join();
        CompletableFuture<Outcome> outcome = call();
        accept().readsRequest().writes(OK);

        assertThat(outcome.join()).isEqualTo(SUCCESS);
    }

    @Test
    void surplusThatComesLateIsPassedOver() throws IOException {
        Peer pooled = pooled();
        CompletableFuture<Outcome> outcome = call();
        pooled.readsRequest().writes("</HTML>\nH" + OK);

        assertThat(outcome.join()).isEqualTo(SUCCESS);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 413})
    void anEarlyReplyStandsThoughTheOwnerThenResets(int status) throws IOException {
        CompletableFuture<Outcome> outcome = call(LARGE);
        accept().readsHead()
                .writes("HTTP/1.1 " + status + " \r\nX-Long: " + "x".repeat(9_000) + "\r\n" + TWO_BYTES)
                .resets();

        assertThat(outcome.join())
                .isEqualTo(
                        status == 200
                                ? SUCCESS
                                : new Outcome.Failed(Failure.UPSTREAM_STATUS, null, 413, "ok", Duration.ZERO));
    }

    @Test
    void anOwnerThatAnswersEarlyStillGetsTheWholeRequest() throws IOException {
        CompletableFuture<Outcome> outcome = call(LARGE);
        accept().readsHead().writes(OK).socket().getInputStream().skipNBytes(LARGE);

        assertThat(outcome.join()).isEqualTo(SUCCESS);
    }

    @Test
    void anOwnerThatAnswersEarlyAndReadsNoMoreHoldsUpNoCall() throws IOException {
        CompletableFuture<Outcome> first = Calls.start(callbacks, url(), LARGE, Duration.ofDays(1));
        accept().readsHead().writes(OK);

        assertThat(first).succeedsWithin(Duration.ofSeconds(30)).isEqualTo(SUCCESS);
        pooled();
    }

    static Stream<Arguments> failures() throws IOException {
        String text = "Größe " + Owner.BEARER;
        String shown = "Größe [redacted]";
        String noise =
                new Random(1).ints(30_000, 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
        return Stream.of(
                arguments("Content-Type: text/html; charset=\"ISO-8859-1\"", text.getBytes(ISO_8859_1), shown),
                arguments("Content-Type: text/plain;charset=utf-16", text.getBytes(UTF_16), shown),
                arguments("Content-Type: text/plain; charset=?", text.getBytes(UTF_8), shown),
                arguments("Content-Encoding: gzip", packed(text, true), shown),
                arguments("Content-Encoding: deflate", packed(text, false), shown),
                arguments("Content-Encoding: gzip", text.getBytes(UTF_8), shown),
                arguments("Content-Encoding: gzip", packed(noise, true), noise.substring(0, 4_096)),
                arguments("Content-Encoding: gzip", packed("x".repeat(9 << 20), true), "x".repeat(4_096)),
                arguments("Content-Encoding: br", new byte[] {1}, "[a body compressed with br]"),
                arguments("Retry-After: Fri, 31 Dec 99999999999 23:59:59 GMT", new byte[0], ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("failures")
    void aFailureShowsItsBodyAsText(String header, byte[] body, String shown) throws IOException {
        CompletableFuture<Outcome> outcome = call();
        accept().readsRequest()
                .writes("HTTP/1.1 999\r\n" + header + "\r\nContent-Length: " + body.length + "\r\n\r\n"
                        + new String(body, ISO_8859_1));

        assertThat(outcome.join())
                .isEqualTo(new Outcome.Failed(Failure.UPSTREAM_STATUS, null, 999, shown, Duration.ZERO));
    }

    private static byte[] packed(String text, boolean gzip) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = gzip ? new GZIPOutputStream(bytes) : new DeflaterOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static void hangUp(Peer peer, boolean reset) throws IOException {
        if (reset) {
            peer.resets();
        } else {
            peer.closes();
        }
    }

    /** A new connection that has carried one call. */
    private Peer pooled() throws IOException {
        CompletableFuture<Outcome> outcome = call();
        Peer peer = accept().readsRequest().writes(OK);
        assertThat(outcome.join()).isEqualTo(SUCCESS);
        return peer;
    }

    private Peer accept() throws IOException {
        Socket raw = server.accept();
        accepted.add(raw);
        raw.setSoTimeout(30_000);
        raw.setTcpNoDelay(true);
        return new Peer(
                raw,
                scheme.equals("http")
                        ? raw
                        : Certificates.SERVER.getSocketFactory().createSocket(raw, null, false));
    }

    private CompletableFuture<Outcome> call() {
        return call(1);
    }

    private CompletableFuture<Outcome> call(int bodyBytes) {
        return Calls.start(callbacks, url(), bodyBytes, Duration.ofSeconds(30));
    }

    private String url() {
        return scheme + "://127.0.0.1:" + server.getLocalPort();
    }
}

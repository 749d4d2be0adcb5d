package io.sentin8.cron.callback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.identity.Audience;
import io.sentin8.cron.identity.FixedBearer;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.settings.Authorities;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.testing.Certificates;
import io.sentin8.cron.testing.Owner;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.hc.client5.http.impl.InMemoryDnsResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CourierTest {
    private static final Route ROUTE = new Route("owner", new Audience("audience", null), 1, Duration.ZERO, null);
    private static final Duration AMPLE = Duration.ofSeconds(30);

    private final InMemoryDnsResolver names = new InMemoryDnsResolver();
    private Courier courier = new Courier(FixedBearer.of(Owner.BEARER), Certificates.CLIENT, names);
    private final Owner owner = new Owner();

    @BeforeEach
    void nameLoopback() {
        names.add("127.0.0.1", InetAddress.getLoopbackAddress());
        names.add("my_service", InetAddress.getLoopbackAddress());
    }

    @AfterEach
    void close() {
        courier.close();
        owner.close();
    }

    @Test
    void aHostWithAnUnderscoreIsCalledByThatName() {
        String url = owner.url().replace("127.0.0.1", "my_service");

        assertThat(call(url, AMPLE)).isEqualTo(new Outcome.Succeeded(200));
        assertThat("http://" + owner.calls().get(0).header("Host")).isEqualTo(url);
    }

    @Test
    void overTlsTheCertificateMustBeForTheHostAndFromATrustedAuthority() {
        names.add("owner.test", InetAddress.getLoopbackAddress());
        names.add("impostor.test", InetAddress.getLoopbackAddress());
        try (Owner secure = new Owner(Certificates.SERVER)) {
            assertThat(call(secure.url().replace("127.0.0.1", "owner.test"), AMPLE))
                    .isEqualTo(new Outcome.Succeeded(200));
            assertThat(failure(secure.url().replace("127.0.0.1", "impostor.test"), AMPLE)
                            .reason())
                    .isEqualTo(Failure.TLS_FAILURE);
            courier.close();
            courier =
                    new Courier(FixedBearer.of(Owner.BEARER), Authorities.from(new SettingSource(name -> null)), names);
            assertThat(failure(secure.url(), AMPLE).reason()).isEqualTo(Failure.TLS_FAILURE);
            assertThat(secure.calls()).hasSize(1);
        }
    }

    @Test
    void aRedirectIsAFailureAndIsNotFollowed() {
        owner.behaves(exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            Owner.reply(exchange, 307, "");
        });

        assertThat(failure(owner.url(), AMPLE))
                .extracting(Outcome.Failed::reason, Outcome.Failed::httpStatus)
                .containsExactly(Failure.UPSTREAM_STATUS, 307);
        assertThat(owner.calls()).hasSize(1);
    }

    @Test
    void aHungReplyTimesOut() {
        CompletableFuture<Integer> answer = owner.hangs();

        assertThat(failure(owner.url(), Duration.ofMillis(300)).reason()).isEqualTo(Failure.TIMEOUT);
        answer.complete(200);
    }

    @Test
    void aTricklingReplyTimesOutAndLosesItsConnection() {
        CompletableFuture<Boolean> cut = new CompletableFuture<>();
        owner.behaves(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try {
                for (int drop = 0; drop < 1_000; drop++) {
                    exchange.getResponseBody().write('x');
                    exchange.getResponseBody().flush();
                    LockSupport.parkNanos(20_000_000);
                }
            } catch (IOException closed) {
                cut.complete(true);
            }
            cut.complete(false);
        });

        assertThat(failure(owner.url(), Duration.ofSeconds(1)).reason()).isEqualTo(Failure.TIMEOUT);
        assertThat(cut.join()).isTrue();
    }

    @Test
    void nothingIsSentPastTheDeadline() {
        assertThat(failure(owner.url(), Duration.ZERO).reason()).isEqualTo(Failure.TIMEOUT);

        call(owner.url(), AMPLE);
        assertThat(owner.calls()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4_070, 4_090})
    void aFailureKeepsFourKibibytesOfItsReplyWithoutTheBearer(int before) {
        owner.answers(401, "x".repeat(before) + Owner.BEARER + "\0" + "é".repeat(9_000));

        String kept = failure(owner.url(), AMPLE).responseBody();

        assertThat(kept).startsWith("x".repeat(before) + "[reda").doesNotContain("bearer", "\0");
        assertThat(kept.getBytes(UTF_8).length).isBetween(4_090, 4_096);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "SSH-2.0-OpenSSH\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\ncut short"})
    void aReplyThatIsNotWholeHttpIsADecodeFailure(String reply) throws IOException {
        assertThat(callRawServer("http", reply).reason()).isEqualTo(Failure.DECODE_FAILURE);
    }

    @Test
    void aPeerThatDoesNotSpeakTlsIsATlsFailure() throws IOException {
        assertThat(callRawServer("https", "HTTP/1.1 400 Bad Request\r\n\r\n").reason())
                .isEqualTo(Failure.TLS_FAILURE);
    }

    @Test
    void aClosedPortOrAnUnknownNameIsAConnectFailure() throws IOException {
        assertThat(failure("http://127.0.0.1:" + Listener.freePort(0), AMPLE).reason())
                .isEqualTo(Failure.CONNECT_FAILURE);
        assertThat(failure("http://unknown.test", AMPLE).reason()).isEqualTo(Failure.CONNECT_FAILURE);
    }

    /** The wildcard address would reach the test's own owner, so a broken guard could call nothing else. */
    @Test
    void aNameThatResolvesToARefusedAddressIsNotCalled() throws IOException {
        names.add("innocent.test", InetAddress.getByAddress(new byte[4]));

        assertThat(failure(owner.url().replace("127.0.0.1", "innocent.test"), AMPLE)
                        .reason())
                .isEqualTo(Failure.ADDRESS_REFUSED);
        assertThat(owner.calls()).isEmpty();
    }

    private Outcome.Failed callRawServer(String scheme, String reply) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<Outcome> outcome = start(scheme + "://127.0.0.1:" + server.getLocalPort(), AMPLE);
            try (Socket socket = server.accept()) {
                assertThat(socket.getInputStream().read()).isPositive();
                socket.getOutputStream().write(reply.getBytes(UTF_8));
                socket.shutdownOutput();
                return (Outcome.Failed) outcome.join();
            }
        }
    }

    private Outcome.Failed failure(String url, Duration timeout) {
        return (Outcome.Failed) call(url, timeout);
    }

    private Outcome call(String url, Duration timeout) {
        return start(url, timeout).join();
    }

    private CompletableFuture<Outcome> start(String url, Duration timeout) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        Callback callback = new Callback(
                CallbackUrl.base(url).resolve("/run"),
                ROUTE,
                Map.of(),
                () -> new byte[] {'1'},
                System.nanoTime() + timeout.toNanos());
        courier.send(List.of(outcome), future -> callback, CompletableFuture::complete);
        return outcome;
    }
}

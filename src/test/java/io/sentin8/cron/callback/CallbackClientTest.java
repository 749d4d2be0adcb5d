package io.sentin8.cron.callback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.identity.FixedBearer;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.settings.Authorities;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.testing.Calls;
import io.sentin8.cron.testing.Certificates;
import io.sentin8.cron.testing.Owner;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.hc.client5.http.impl.InMemoryDnsResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallbackClientTest {
    private static final Duration AMPLE = Duration.ofSeconds(30);

    private final InMemoryDnsResolver names = new InMemoryDnsResolver();
    private CallbackClient callbacks = new CallbackClient(FixedBearer.of(Owner.BEARER), Certificates.CLIENT, names);
    private final Owner owner = new Owner();

    @BeforeEach
    void nameLoopback() {
        names.add("127.0.0.1", InetAddress.getLoopbackAddress());
        names.add("my_service", InetAddress.getLoopbackAddress());
    }

    @AfterEach
    void close() {
        callbacks.close();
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
            callbacks.close();
            callbacks = new CallbackClient(
                    FixedBearer.of(Owner.BEARER), Authorities.from(new SettingSource(name -> null)), names);
            assertThat(failure(secure.url(), AMPLE).reason()).isEqualTo(Failure.TLS_FAILURE);
            assertThat(secure.calls()).hasSize(1);
        }
    }

    @Test
    void aRedirectIsAFailureAndIsNotFollowed() {
        owner.behaves(exchange -> {
            exchange.getResponseHeaders().add("Location", "/sign-in?token=" + Owner.BEARER);
            Owner.reply(exchange, 307, "");
        });

        assertThat(failure(owner.url(), AMPLE))
                .extracting(Outcome.Failed::reason, Outcome.Failed::httpStatus, Outcome.Failed::detail)
                .containsExactly(Failure.UPSTREAM_STATUS, 307, "Location: /sign-in?token=[redacted]");
        assertThat(owner.calls()).hasSize(1);
    }

    @Test
    void aHungReplyTimesOut() {
        CompletableFuture<Integer> answer = owner.hangs();

        assertThat(failure(owner.url(), Duration.ofSeconds(1)).reason()).isEqualTo(Failure.TIMEOUT);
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
        assertThat(call(owner.url(), Duration.ZERO)).isEqualTo(new Outcome.Unsent());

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

    @Test
    void aNameWithAFinalDotIsLookedUpWithItAndCheckedWithoutIt() {
        names.add("owner.test.", InetAddress.getLoopbackAddress());
        names.add("impostor.test.", InetAddress.getLoopbackAddress());
        try (Owner secure = new Owner(Certificates.SERVER)) {
            assertThat(call(secure.url().replace("127.0.0.1", "owner.test."), AMPLE))
                    .isEqualTo(new Outcome.Succeeded(200));
            assertThat(failure(secure.url().replace("127.0.0.1", "impostor.test."), AMPLE)
                            .reason())
                    .isEqualTo(Failure.TLS_FAILURE);
        }
    }

    @Test
    void aDeadlineThatPassesInTheHandshakeIsAConnectFailure() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(failure("https://127.0.0.1:" + silent.getLocalPort(), Duration.ofMillis(500))
                            .reason())
                    .isEqualTo(Failure.CONNECT_FAILURE);
        }
    }

    @Test
    void aDeadlineThatPassesInTheLookUpIsAConnectFailureAndNothingIsSentLater() {
        CompletableFuture<InetAddress[]> answer = new CompletableFuture<>();
        callbacks.close();
        callbacks = new CallbackClient(FixedBearer.of(Owner.BEARER), Certificates.CLIENT, new InMemoryDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) {
                return answer.join();
            }
        });

        assertThat(failure(owner.url(), Duration.ofMillis(500)).reason()).isEqualTo(Failure.CONNECT_FAILURE);
        answer.complete(new InetAddress[] {InetAddress.getLoopbackAddress()});
        call(owner.url(), AMPLE);
        assertThat(owner.calls()).hasSize(1);
    }

    @Test
    void aDeadIoThreadCostsNoRetryAndShowsUntilTheClientIsReplaced() {
        AtomicBoolean canStart = new AtomicBoolean(true);
        callbacks.close();
        Set<Thread> before = new HashSet<>(Thread.getAllStackTraces().keySet());
        callbacks = new CallbackClient(FixedBearer.of(Owner.BEARER), () -> {
            if (!canStart.get()) {
                throw new IllegalStateException("Too many open files");
            }
            return new Connections(Certificates.CLIENT, names);
        });
        canStart.set(false);
        CompletableFuture<Integer> answer = owner.hangs();
        var lost = Stream.generate(() -> start(owner.url(), AMPLE)).limit(8).toList();
        owner.awaitCalls(8);
        assertThat(callbacks.checkAndHeal()).isEmpty();

        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(Connections.THREAD_NAME) && !before.contains(thread))
                .findFirst()
                .orElseThrow()
                .interrupt();

        assertThat(lost).map(CompletableFuture::join).extracting("reason").containsOnly(Failure.ABANDONED);
        assertThat(callbacks.checkAndHeal().orElseThrow()).contains("I/O thread", "Too many open files");
        assertThat(call(owner.url(), AMPLE)).isEqualTo(new Outcome.Unsent());

        answer.complete(200);
        canStart.set(true);
        assertThat(callbacks.checkAndHeal()).isEmpty();
        assertThat(call(owner.url(), AMPLE)).isEqualTo(new Outcome.Succeeded(200));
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
        return Calls.start(callbacks, url, 1, timeout);
    }
}

package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.parse;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;

/** An owner that logs every call, and for a while does to a third of them what it is told. */
final class MoodyOwner implements AutoCloseable {
    enum Mood {
        WELL,
        HANGS,
        RESETS,
        GARBLES,
        FAILS
    }

    /** Calls to this path take a fifth of a second. */
    static final String SLOW = "/slow";

    final Queue<Delivery> log = new ConcurrentLinkedQueue<>();
    volatile Mood mood = Mood.WELL;
    private final ServerSocket server = new ServerSocket(0, 2_000, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool(new DefaultThreadFactory("owner", true));

    MoodyOwner() throws IOException {
        threads.execute(() -> {
            try {
                while (!server.isClosed()) {
                    Socket socket = server.accept();
                    threads.execute(() -> serve(socket));
                }
            } catch (IOException closed) {
                threads.shutdownNow();
            }
        });
    }

    String url() {
        return "http://127.0.0.1:" + server.getLocalPort();
    }

    private void serve(Socket socket) {
        try (socket) {
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            String line = in.readLine();
            while (line != null && answer(line, in, socket)) {
                line = in.readLine();
            }
        } catch (IOException | UncheckedIOException cut) {
            IOUtils.closeQuietly(socket);
        }
    }

    /** Answers whether the connection goes on. */
    private boolean answer(String requestLine, BufferedReader in, Socket socket) throws IOException {
        Map<String, String> headers = in.lines()
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.split(": ", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[pair.length - 1]));
        char[] body = new char[Integer.parseInt(headers.getOrDefault("Content-Length", "1"))];
        IOUtils.readFully(in, body);
        Instant arrived = Instant.now();
        Mood now = ThreadLocalRandom.current().nextInt(3) == 0 ? mood : Mood.WELL;
        if (now == Mood.HANGS || requestLine.contains(SLOW)) {
            Cluster.sleep(now == Mood.HANGS ? Workload.TIMEOUT.plusSeconds(1) : Duration.ofMillis(200));
        }
        log.add(Delivery.of(
                parse(new String(body)),
                headers.get("Cron-Job-Id"),
                headers.get("Cron-Attempt"),
                arrived,
                switch (now) {
                    case WELL, HANGS -> Delivery.Answer.SUCCESS;
                    case FAILS -> Delivery.Answer.FAILURE;
                    case RESETS, GARBLES -> Delivery.Answer.NONE;
                }));
        socket.setSoLinger(now == Mood.RESETS, 0);
        socket.getOutputStream()
                .write((switch (now) {
                            case WELL, HANGS -> "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
                            case FAILS -> "HTTP/1.1 500 No\r\nContent-Length: 0\r\n\r\n";
                            case GARBLES -> "\0\377 not HTTP\r\n\r\n";
                            case RESETS -> "";
                        })
                        .getBytes(ISO_8859_1));
        return now != Mood.RESETS && now != Mood.GARBLES;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}

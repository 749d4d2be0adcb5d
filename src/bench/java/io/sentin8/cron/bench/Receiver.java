package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The owner that every contender calls. It does as little as it can, since it shares the machine with them. */
final class Receiver implements AutoCloseable {
    static final String BEARER = "bearer-for-the-benchmark";

    /** Calls to this path are never answered. */
    static final String HANG = "/hang";

    private static final byte[] DONE = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".getBytes(ISO_8859_1);

    private final Selector selector = Selector.open();
    private final ServerSocketChannel server = ServerSocketChannel.open();
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();
    private final DueTimes dueTimes = new DueTimes();
    private volatile boolean closed;

    Receiver() throws IOException {
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 4_096)
                .configureBlocking(false);
        server.register(selector, SelectionKey.OP_ACCEPT);
        new Thread(this::serve, "receiver").start();
    }

    String url() {
        return "http://127.0.0.1:" + server.socket().getLocalPort();
    }

    Tally expect(Load load) {
        return tallies.computeIfAbsent(load.id(), id -> new Tally(load));
    }

    private void serve() {
        try (selector;
                server) {
            while (!closed) {
                selector.select(this::handle);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void handle(SelectionKey key) {
        try {
            if (key.isAcceptable()) {
                SocketChannel client = server.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
                client.configureBlocking(false).register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(2_048));
            } else if (!read(key)) {
                key.channel().close();
            }
        } catch (IOException reset) {
            key.cancel();
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // allocated above
    private boolean read(SelectionKey key) throws IOException {
        SocketChannel client = (SocketChannel) key.channel();
        ByteBuffer buffer = (ByteBuffer) key.attachment();
        if (client.read(buffer) < 0) {
            return false;
        }
        String start = new String(buffer.array(), 0, Math.min(buffer.position(), 2_048), ISO_8859_1);
        int bodyAt = start.indexOf("\r\n\r\n") + 4;
        int length =
                bodyAt < 4 ? buffer.capacity() : bodyAt + Integer.parseInt(between(start, "Content-Length: ", '\r'));
        if (length > buffer.capacity()) {
            key.attach(ByteBuffer.allocate(length).put(buffer.flip()));
        } else if (buffer.position() == length) {
            buffer.clear();
            count(start);
            if (!start.startsWith("POST " + HANG)) {
                client.write(ByteBuffer.wrap(DONE));
            }
        }
        return true;
    }

    /** A call without the bearer is not counted, and so shows as lost. */
    private void count(String request) {
        Instant now = Instant.now();
        String name = between(request, "\"schedule_name\":\"", '"');
        Instant due = dueTimes.parse(between(request, "\"scheduled_for\":\"", '"'));
        Tally tally = tallies.get(name.substring(0, name.indexOf('.')));
        if (tally != null && request.contains("Bearer " + BEARER)) {
            tally.add(Load.indexOf(name), due, now);
        }
    }

    private static String between(String text, String prefix, char end) {
        int from = text.indexOf(prefix) + prefix.length();
        return text.substring(from, text.indexOf(end, from));
    }

    @Override
    public void close() {
        closed = true;
        selector.wakeup();
    }
}

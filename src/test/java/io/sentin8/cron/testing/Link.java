package io.sentin8.cron.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sentin8.cron.settings.DatabaseLogin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;

/** Stands between a node and each server of its database, and fails as a network does. */
public final class Link implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("(?<=:)\\d+");

    private final List<ServerSocket> servers = new ArrayList<>();
    private final String url;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> stalled = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(new DefaultThreadFactory("link", true));
    private final AtomicReference<@Nullable CompletableFuture<Boolean>> lostCommit = new AtomicReference<>();

    public Link(DatabaseLogin database) throws IOException {
        StringBuilder linked = new StringBuilder();
        Matcher ports = PORT.matcher(database.url());
        while (ports.find()) {
            int databasePort = Integer.parseInt(ports.group());
            ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
            servers.add(server);
            ports.appendReplacement(linked, String.valueOf(server.getLocalPort()));
            threads.execute(() -> accept(server, databasePort));
        }
        url = ports.appendTail(linked).toString();
    }

    public String url() {
        return url;
    }

    private void accept(ServerSocket server, int databasePort) {
        while (!server.isClosed()) {
            Socket node = null;
            try {
                node = server.accept();
                join(node, new Socket(InetAddress.getLoopbackAddress(), databasePort));
            } catch (IOException refused) {
                IOUtils.closeQuietly(node);
            }
        }
    }

    private void join(Socket node, Socket database) throws IOException {
        for (Socket socket : List.of(node, database)) {
            socket.setTcpNoDelay(true);
            sockets.add(socket);
        }
        threads.execute(() -> pump(node, database, false));
        threads.execute(() -> pump(database, node, true));
    }

    /** A stalled connection swallows all, its own end too: the other side learns nothing. */
    private void pump(Socket from, Socket to, boolean replies) {
        byte[] buffer = new byte[64 << 10];
        boolean started = false;
        try {
            for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                if (replies && lostCommit.get() != null) {
                    String reply = new String(buffer, 0, count, ISO_8859_1);
                    started |= reply.contains("INSERT 0 ");
                    if (started && reply.contains("COMMIT\0") && lose()) {
                        break;
                    }
                }
                if (!stalled.contains(from)) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException cut) {
            IOUtils.closeQuietly(from);
        }
        IOUtils.closeQuietly(from, stalled.remove(from) ? null : to);
        sockets.remove(from);
    }

    private boolean lose() {
        CompletableFuture<Boolean> wanted = lostCommit.getAndSet(null);
        return wanted != null && wanted.complete(true);
    }

    /** The next transaction that inserts rows commits, and its connection is cut before it hears so. */
    public CompletableFuture<Boolean> loseACommitReply() {
        CompletableFuture<Boolean> lost = new CompletableFuture<>();
        lostCommit.set(lost);
        return lost;
    }

    public void cut() {
        sockets.forEach(IOUtils::closeQuietly);
    }

    /** For good, for the connections that are open. New ones work. */
    public void stall() {
        stalled.addAll(sockets);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(servers.toArray(ServerSocket[]::new));
        cut();
        threads.shutdownNow();
    }
}

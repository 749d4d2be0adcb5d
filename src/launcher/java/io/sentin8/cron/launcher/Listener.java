package io.sentin8.cron.launcher;

import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.jspecify.annotations.Nullable;

/** Where a node listens: on TLS if it has a key. */
public record Listener(String host, int port, @Nullable ServerKey key) {
    public Listener(String host, int port) {
        this(host, port, null);
    }

    static Listener from(SettingSource source, String host, @Nullable ServerKey key) {
        return new Listener(host, source.integer("CRON_HTTP_PORT", 1, 65_535, 8080), key);
    }

    /** The wanted loopback port if it is free, and otherwise any that is. */
    public static int freePort(int wanted) throws IOException {
        try (ServerSocket socket = new ServerSocket(wanted, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException taken) {
            if (wanted == 0) {
                throw taken;
            }
            return freePort(0);
        }
    }

    void requireFree() {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(host)).close();
        } catch (IOException refused) {
            throw new StartupRefusal(
                    "Cannot listen on " + host + ":" + port + " (" + refused.getMessage()
                            + "); set CRON_HTTP_PORT to a free port",
                    refused);
        }
    }

    /** The address at which this machine reaches the node. */
    public String url() {
        String reachable = host.equals("0.0.0.0") ? "127.0.0.1" : host.contains(":") ? "[" + host + "]" : host;
        return (key == null ? "http://" : "https://") + reachable + ":" + port;
    }
}

package io.sentin8.cron.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;

/** Requests that no HTTP client would leave unfinished. */
public final class Sockets {
    private Sockets() {}

    /** Announces a body of the given length, and sends its beginning. */
    public static Socket beginPost(Client client, String path, int length, String beginning) throws IOException {
        URI node = URI.create(client.url());
        Socket socket = new Socket(node.getHost(), node.getPort());
        socket.getOutputStream()
                .write(
                        "POST /v1/%s?target_env_id=%s HTTP/1.1\r\nHost: node\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                                .formatted(path, client.environment(), client.token(), length, beginning)
                                .getBytes(UTF_8));
        return socket;
    }
}

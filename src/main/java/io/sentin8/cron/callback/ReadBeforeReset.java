package io.sentin8.cron.callback;

import java.io.IOException;
import java.net.SocketException;
import java.nio.channels.SelectionKey;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.reactor.IOSessionListener;

/**
 * An owner that answers and closes without reading a large request resets the connection, and the next write fails.
 * Its reply has arrived all the same, and is read here before the call hears of the failure.
 */
final class ReadBeforeReset implements IOSessionListener {
    /** More than it takes to empty a socket's buffer. */
    private static final int MOST_READS = 8_192;

    @Override
    public void exception(IOSession session, Exception failure) {
        // The socket's own failures. After a decoder's, nothing more may be read.
        if (failure.getClass() != IOException.class && !(failure instanceof SocketException)) {
            return;
        }
        try {
            for (int read = 0; read < MOST_READS && wantsInput(session); read++) {
                session.getHandler().inputReady(session, null);
            }
        } catch (IOException | RuntimeException nothingMore) {
            failure.addSuppressed(nothingMore);
        }
    }

    private static boolean wantsInput(IOSession session) {
        return session.isOpen() && (session.getEventMask() & SelectionKey.OP_READ) != 0;
    }

    @Override
    public void connected(IOSession session) {}

    @Override
    public void startTls(IOSession session) {}

    @Override
    public void inputReady(IOSession session) {}

    @Override
    public void outputReady(IOSession session) {}

    @Override
    public void timeout(IOSession session) {}

    @Override
    public void disconnected(IOSession session) {}
}

package io.sentin8.cron.callback;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.MalformedChunkCodingException;
import org.apache.hc.core5.http.impl.BasicHttpTransportMetrics;
import org.apache.hc.core5.http.impl.nio.AbstractContentDecoder;
import org.apache.hc.core5.http.nio.SessionInputBuffer;

/** Decodes chunks, and keeps no trailer. It reads once for each turn, so an endless body holds up no other call. */
final class ChunkedBody extends AbstractContentDecoder {
    private static final Pattern SIZE = Pattern.compile("(?s)[ \t]*0*(\\p{XDigit}{1,15})[ \t]*(;.*)?");

    private enum Expected {
        SIZE,
        END_OF_CHUNK,
        TRAILER
    }

    private final LineReader lines = new LineReader();
    private Expected expected = Expected.SIZE;
    private long leftInChunk;

    ChunkedBody(ReadableByteChannel channel, SessionInputBuffer buffer, BasicHttpTransportMetrics metrics) {
        super(channel, buffer, metrics);
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (!buffer().hasData() && fillBufferFromChannel() < 0) {
            if (expected != Expected.TRAILER) {
                throw new ConnectionClosedException("The connection was closed before the last chunk");
            }
            setCompleted();
        }
        int start = into.position();
        while (!isCompleted() && buffer().hasData() && into.hasRemaining()) {
            if (leftInChunk > 0) {
                leftInChunk -= buffer().read(into, (int) Math.min(leftInChunk, into.remaining()));
            } else {
                String line = lines.next(buffer());
                if (line != null) {
                    take(line);
                }
            }
        }
        return into.position() - start;
    }

    private void take(String line) throws MalformedChunkCodingException {
        switch (expected) {
            case SIZE -> {
                Matcher size = SIZE.matcher(line);
                if (!size.matches()) {
                    throw new MalformedChunkCodingException("A chunk has a malformed size");
                }
                leftInChunk = Long.parseLong(size.group(1), 16);
                expected = leftInChunk == 0 ? Expected.TRAILER : Expected.END_OF_CHUNK;
            }
            case END_OF_CHUNK -> {
                if (!line.isEmpty()) {
                    throw new MalformedChunkCodingException("A chunk is longer than its size");
                }
                expected = Expected.SIZE;
            }
            case TRAILER -> setCompleted(line.isEmpty());
        }
    }
}

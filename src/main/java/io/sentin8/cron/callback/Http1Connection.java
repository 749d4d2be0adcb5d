package io.sentin8.cron.callback;

import java.nio.channels.ReadableByteChannel;
import org.apache.hc.core5.http.ContentLengthStrategy;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.CharCodingConfig;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.BasicHttpTransportMetrics;
import org.apache.hc.core5.http.impl.nio.ClientHttp1IOEventHandler;
import org.apache.hc.core5.http.impl.nio.ClientHttp1StreamDuplexer;
import org.apache.hc.core5.http.impl.nio.DefaultHttpRequestWriterFactory;
import org.apache.hc.core5.http.nio.ContentDecoder;
import org.apache.hc.core5.http.nio.SessionInputBuffer;
import org.apache.hc.core5.http.protocol.DefaultHttpProcessor;
import org.apache.hc.core5.http.protocol.RequestConnControl;
import org.apache.hc.core5.http.protocol.RequestContent;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.reactor.ProtocolIOSession;

/** HttpCore's HTTP/1.1, but for the two readers that keep all headers and trailers, and so must refuse large ones. */
final class Http1Connection extends ClientHttp1IOEventHandler {
    private static final Http1Config BUFFERS = Http1Config.custom()
            .setBufferSize(2_048) // each call under way has several, and thousands may hang at once
            .build();

    Http1Connection(ProtocolIOSession session) {
        super(new Duplexer(session, new ReplyHeadParser()));
    }

    /** A call that is still under way by now has heard of no failure on the owner's side. */
    @Override
    public void disconnected(IOSession session) {
        exception(session, new Connections.Dropped());
        super.disconnected(session);
    }

    private static final class Duplexer extends ClientHttp1StreamDuplexer {
        Duplexer(ProtocolIOSession session, ReplyHeadParser heads) {
            super(
                    session,
                    new DefaultHttpProcessor(
                            RequestContent.INSTANCE,
                            RequestConnControl.INSTANCE,
                            (request, body, context) -> heads.expectReply(context)),
                    BUFFERS,
                    CharCodingConfig.DEFAULT,
                    null,
                    heads,
                    DefaultHttpRequestWriterFactory.INSTANCE.create(),
                    ReplyHeadParser::bodyLength,
                    null,
                    null);
        }

        @Override
        protected ContentDecoder createContentDecoder(
                long length, ReadableByteChannel channel, SessionInputBuffer buffer, BasicHttpTransportMetrics metrics)
                throws HttpException {
            return length == ContentLengthStrategy.CHUNKED
                    ? new ChunkedBody(channel, buffer, metrics)
                    : super.createContentDecoder(length, channel, buffer, metrics);
        }
    }
}

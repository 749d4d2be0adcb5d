package io.sentin8.cron.testing;

import io.sentin8.cron.callback.Callback;
import io.sentin8.cron.callback.CallbackClient;
import io.sentin8.cron.callback.CallbackUrl;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.identity.Audience;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Single callbacks, without an engine. */
public final class Calls {
    public static final Audience AUDIENCE = new Audience("audience", null);

    private Calls() {}

    public static CompletableFuture<Outcome> start(
            CallbackClient callbacks, String url, int bodyBytes, Duration timeout) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        Callback callback = new Callback(
                CallbackUrl.base(url).resolve("/run"),
                AUDIENCE,
                false,
                Map.of(),
                () -> new byte[bodyBytes],
                System.nanoTime() + timeout.toNanos());
        callbacks.send(List.of(outcome), future -> callback, CompletableFuture::complete);
        return outcome;
    }
}

package io.sentin8.cron.testing;

import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.shown;

import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.queue.Worker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** A worker that calls the services directly. */
public final class DirectWorker implements Worker {
    public final CompletableFuture<List<JsonNode>> leased = new CompletableFuture<>();

    public final CompletableFuture<JsonNode> reply = new CompletableFuture<>();

    private final boolean hungUp;

    public DirectWorker(boolean hungUp) {
        this.hungUp = hungUp;
    }

    @Override
    public void answer(JsonObject answer) {
        reply.complete(shown(answer));
        leased.complete(items(shown(answer)));
    }

    @Override
    public void answerIfThere(JsonObject reply, Runnable otherwise) {
        if (hungUp) {
            otherwise.run();
        }
        answer(reply);
    }

    @Override
    public void refuse(RuntimeException failure) {
        leased.completeExceptionally(failure);
    }
}

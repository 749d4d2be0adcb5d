package io.sentin8.cron.launcher;

import static io.sentin8.cron.testing.Documents.patiently;

import io.sentin8.cron.testing.Client;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/** Calls the API without a token, and the readiness probe, from before a node starts until it is asked what it saw. */
final class Poller {
    private final Client anyone;
    private final Set<String> answers = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> polling;
    private volatile boolean done;

    Poller(String url) {
        anyone = new Client(url, null, "any");
        polling = CompletableFuture.runAsync(
                () -> patiently()
                        .atMost(Duration.ofMinutes(6))
                        .pollInterval(Duration.ofMillis(5))
                        .until(this::poll),
                work -> new Thread(work, "poller").start());
    }

    private boolean poll() {
        try {
            Client.Reply api = anyone.get("schedules");
            answers.add("api " + api.status() + " " + api.header("Content-Type").split(";", -1)[0]);
            Client.Reply ready = anyone.get("/health/ready");
            boolean ofService = ready.response().body().contains("sentin8-cron-ready");
            answers.add(
                    "ready " + ready.status() + (ready.status() == 200 && !ofService ? " without the service" : ""));
        } catch (CompletionException closed) {
            answers.add("closed");
        }
        return done;
    }

    Set<String> finish() {
        done = true;
        polling.join();
        return answers;
    }
}

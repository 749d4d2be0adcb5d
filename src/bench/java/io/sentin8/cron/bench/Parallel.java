package io.sentin8.cron.bench;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs numbered tasks on several threads, and waits for them. It fails if one does. */
final class Parallel {
    /** Enough to keep the node and its database busy at once. */
    private static final int CLIENTS = 4;

    private Parallel() {}

    static void forEach(IntStream numbers, IntConsumer task) {
        forEach(CLIENTS, numbers, task);
    }

    static void forEach(int threads, IntStream numbers, IntConsumer task) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            numbers.mapToObj(number -> CompletableFuture.runAsync(() -> task.accept(number), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            pool.shutdownNow();
        }
    }
}

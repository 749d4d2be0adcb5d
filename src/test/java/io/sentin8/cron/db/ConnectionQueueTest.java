package io.sentin8.cron.db;

import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionQueueTest {
    @Test
    void aLongQueueThatStandsStillGivesMostThreadsBackAndServesTheRest() {
        ConnectionQueue queue = new ConnectionQueue(2, Duration.ofMinutes(2));
        CompletableFuture<String> lock = new CompletableFuture<>();
        List<CompletableFuture<String>> requests = Stream.generate(() -> CompletableFuture.supplyAsync(
                                () -> queue.inTurn(lock::join), work -> new Thread(work).start())
                        .exceptionally(refused -> refused.getCause().getMessage()))
                .limit(200)
                .toList();

        patiently()
                .until(() -> requests.stream().filter(CompletableFuture::isDone).count() >= 200 - 2 - 64);
        lock.complete("served");

        assertThat(requests.stream()
                        .map(CompletableFuture::join)
                        .collect(Collectors.groupingBy(answer -> answer, Collectors.counting())))
                .hasEntrySatisfying("served", count -> assertThat(count).isBetween(60L, 66L))
                .containsKey("The database is not available or is busy; try again shortly");
    }
}

package io.sentin8.cron.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairShareTest {
    private final FairShare budget = new FairShare(96);

    private long takeAll(String tenant) {
        return IntStream.range(0, 100)
                        .filter(any -> budget.tryTake(tenant, 4, Duration.ZERO))
                        .count()
                * 4;
    }

    @Test
    void eachGreedyTenantLeavesRoomForTheNext() {
        assertThat(Stream.of("a", "b", "c", "d").map(this::takeAll)).containsExactly(48L, 24L, 12L, 4L);
        assertThat(budget.tryTake("e", 9, Duration.ZERO)).isFalse();
        assertThat(budget.tryTake("e", 8, Duration.ZERO)).isTrue();
    }

    @Test
    void oneWhoWaitsGetsWhatIsGivenBack() {
        takeAll("a");
        CompletableFuture<Boolean> waiting =
                CompletableFuture.supplyAsync(() -> budget.tryTake("a", 8, Duration.ofMinutes(1)));

        budget.giveBack("a", 8);

        assertThat(waiting.join()).isTrue();
    }
}

package io.sentin8.cron.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SearchStartTest {
    private static final Instant NOW = Instant.parse("2100-01-04T10:00:00Z");

    private final AtomicLong nanos = new AtomicLong();
    private final SearchStart start = new SearchStart(nanos::get);

    @Test
    void aCheapSearchAlwaysBeginsAtTheVeryStart() {
        assertThat(List.of(search(1, null), search(1, null))).allMatch(from -> from.isBefore(Instant.EPOCH));
    }

    @Test
    void afterACostlyFullPassSearchesBeginNearWhereTheLastEndedUntilAnotherIsAffordable() {
        assertThat(search(102, NOW.minusSeconds(60))).isBefore(Instant.EPOCH);

        assertThat(search(1, NOW.plusSeconds(60))).isEqualTo(NOW.minusSeconds(60));
        assertThat(search(9_900, null)).isEqualTo(NOW.minus(SearchStart.OVERLAP));
        assertThat(search(100, null)).isEqualTo(NOW.minus(SearchStart.OVERLAP));
        assertThat(search(1, null)).isBefore(Instant.EPOCH);
    }

    @Test
    void aFullPassThatWasHeldUpPutsTheNextOffForTwentySecondsAtMost() {
        search(15_000, null);

        assertThat(search(20_000, null)).isEqualTo(NOW.minus(SearchStart.OVERLAP));
        assertThat(search(1, null)).isBefore(Instant.EPOCH);
    }

    @Test
    void anOldEntryThatIsAddedDuringASearchIsInTheNext() {
        search(102, null);

        start.search(
                NOW,
                from -> {
                    start.include(NOW.minusSeconds(600));
                    return from;
                },
                from -> Optional.empty());

        assertThat(search(1, null)).isEqualTo(NOW.minusSeconds(600));
    }

    private Instant search(long millis, @Nullable Instant stillWanted) {
        return start.search(
                NOW,
                from -> {
                    nanos.addAndGet(TimeUnit.MILLISECONDS.toNanos(millis));
                    return from;
                },
                from -> Optional.ofNullable(stillWanted));
    }
}

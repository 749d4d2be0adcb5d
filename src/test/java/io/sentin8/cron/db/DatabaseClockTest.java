package io.sentin8.cron.db;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** True time moves with the timer. The database's clock and the node's wall clock are each set off from it. */
class DatabaseClockTest {
    private static final Instant START = Rig.time("10:00:00");
    private static final Duration LEAP = Duration.ofHours(2);

    private Duration elapsed = Duration.ZERO;
    private Duration database = Duration.ZERO;
    private Duration wall = Duration.ofMinutes(-1);
    private final DatabaseClock clock =
            new DatabaseClock(() -> START.plus(elapsed).plus(wall), () -> elapsed.toNanos());

    /** How far the clock is from true time after one more reading. */
    private Duration errorAfter(Duration time) {
        elapsed = elapsed.plus(time);
        return Duration.between(
                START.plus(elapsed), clock.synchronise(() -> START.plus(elapsed).plus(database)));
    }

    private Duration error() {
        return errorAfter(Duration.ofSeconds(1));
    }

    @BeforeEach
    void set() {
        error();
    }

    @Test
    void aShortLeapAheadIsNotActedOn() {
        database = LEAP;
        assertThat(List.of(error(), error(), error(), error())).containsOnly(Duration.ZERO);
        assertThat(clock.doubtedLeap()).contains(LEAP);

        database = Duration.ZERO;
        assertThat(error()).isZero();
        assertThat(clock.doubtedLeap()).isEmpty();
    }

    @Test
    void aLeapThatLastsIsFollowed() {
        database = LEAP;
        error();

        assertThat(errorAfter(DatabaseClock.DOUBTED_FOR.minusSeconds(1))).isZero();
        assertThat(error()).isEqualTo(LEAP);
        assertThat(clock.doubtedLeap()).isEmpty();
    }

    @Test
    void aLeapThatTheWallClockSharesIsFollowedAtOnceAsAfterASuspend() {
        database = LEAP;
        wall = wall.plus(LEAP);

        assertThat(error()).isEqualTo(LEAP);
    }

    @Test
    void aDatabaseThatComesToAgreeWithTheWallClockIsFollowedAtOnce() {
        wall = LEAP;
        assertThat(error()).isZero();
        database = LEAP;

        assertThat(error()).isEqualTo(LEAP);
    }

    @Test
    void aLeapBackIsFollowedAtOnceAndSoIsItsEnd() {
        database = LEAP.negated();
        assertThat(error()).isEqualTo(LEAP.negated());

        database = Duration.ZERO;
        assertThat(error()).isZero();
    }
}

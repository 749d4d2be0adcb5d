package io.sentin8.cron.firing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.identity.FixedBearer;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.testing.Rig;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DueWorkTest {
    private static final Instant NOW = Rig.time("10:00:00");

    private final InstantSource clock = InstantSource.fixed(NOW);
    private final DueWork work =
            new DueWork(clock, Duration.ofSeconds(3), new Permits(FixedBearer.of("token"), () -> {}));

    @Test
    void environmentsTakeTurnsAndOneThatWasNotReachedKeepsItsOwn() {
        Stream.of("a", "b", "c").forEach(environment -> work.add(List.of(claim(environment, 0))));
        List<Due> first = take(2);

        work.handBack(first, Map.of(first.get(0), new DueWork.Done(DueWork.Left.BACKLOG, NOW)));

        assertThat(take(3)).containsExactly(claim("b", 0), claim("c", 0), claim("a", 0));
    }

    @Test
    void anEnvironmentWithManyItemsLeavesRoomForOthers() {
        work.add(IntStream.range(0, 1_000)
                .mapToObj(index -> new Due(
                        new Due.Work(new Environment("noisy"), Due.Kind.RESCUE, "s" + index), NOW.minusSeconds(9)))
                .toList());
        work.add(List.of(claim("quiet", 0)));

        assertThat(take(100)).contains(claim("quiet", 0));
    }

    @Test
    void earlierWorkThatIsHeardOfDuringABatchIsNotLost() {
        work.add(List.of(claim("a", -1)));
        List<Due> taken = take(1);
        work.add(List.of(claim("a", -60)));

        work.handBack(taken, Map.of(taken.get(0), new DueWork.Done(DueWork.Left.NOTHING, NOW.plusSeconds(2))));

        assertThat(take(1)).containsExactly(claim("a", -60));
    }

    @Test
    void twoThreadsOnOneBacklogGoOnFromTheEarlierOfWhatTheyLeft() {
        work.add(List.of(claim("a", -9)));
        work.handBack(take(1), Map.of(claim("a", -9), new DueWork.Done(DueWork.Left.BACKLOG, NOW.minusSeconds(8))));
        List<Due> one = take(1);
        List<Due> other = take(1);

        work.handBack(one, Map.of());
        work.handBack(other, Map.of(other.get(0), new DueWork.Done(DueWork.Left.BACKLOG, NOW.minusSeconds(2))));

        assertThat(take(1)).containsExactly(claim("a", -8));
    }

    @Test
    void itSleepsUntilJustBeforeASlotAndLeavesWhatIsFarOffToThePolls() {
        assertThat(work.add(List.of(claim("far", 4)))).isFalse();
        work.add(List.of(claim("near", 2)));

        assertThat(take(1)).isEmpty();
        assertThat(work.untilNext(Duration.ofMinutes(1)))
                .isEqualTo(Duration.ofSeconds(2).minus(Tuning.LEAD));
    }

    private List<Due> take(int most) {
        return work.take(NOW, Tuning.LEAD, most);
    }

    private static Due claim(String environment, int inSeconds) {
        return new Due(new Due.Work(new Environment(environment), Due.Kind.CLAIM, ""), NOW.plusSeconds(inSeconds));
    }
}

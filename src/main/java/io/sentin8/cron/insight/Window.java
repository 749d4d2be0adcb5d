package io.sentin8.cron.insight;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.timing.Interval;
import io.sentin8.cron.timing.PassedSlots;
import io.sentin8.cron.timing.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The 24 hours of one forecast, and in which of their minutes a timing fires. */
final class Window {
    /** The first and the last are parts of a minute. */
    static final int MINUTES = 24 * 60 + 1;

    /** Some seconds' work. */
    private static final long MOST_STEPS = 200_000_000;

    /** How much dearer it is to search for a slot than to count one. */
    private static final int STEPS_PER_SEARCH = 20;

    private static final int CACHED_NUMBERS = 3_000_000;

    /** Slots, from so long before the window on. */
    private record Reach(Timetable timetable, Duration jitter) {}

    private final Instant from;
    private final LoadingCache<Timetable, long[]> perMinute = cache(this::walk);
    private final LoadingCache<Reach, long[]> slots = cache(this::list);
    private long steps;

    Window(Instant from) {
        this.from = from;
    }

    Instant from() {
        return from;
    }

    Instant to() {
        return from.plus(Duration.ofDays(1));
    }

    Instant minute(int index) {
        return from.truncatedTo(ChronoUnit.MINUTES).plusSeconds(60L * index);
    }

    /** How often the cohort's schedules fire in each minute, all together. */
    long[] fires(Cohort cohort) {
        return cohort.delays().length > 0
                ? delayed(cohort)
                : LongStream.of(perMinute.get(cohort.timetableFrom(cohort.resumeAt())))
                        .map(each -> each * cohort.schedules())
                        .toArray();
    }

    /** A minute at a time, since it may hold many slots. */
    private long[] walk(Timetable timetable) {
        long[] fires = new long[MINUTES];
        Instant to = to();
        Instant slot = timetable.next(from).orElse(null);
        while (slot != null && !slot.isAfter(to)) {
            spend(STEPS_PER_SEARCH);
            int index = indexOf(slot.toEpochMilli());
            Instant end = minute(index + 1).minusNanos(1);
            PassedSlots passed = timetable.passed(slot, end.isAfter(to) ? to : end);
            fires[index] = passed.all().count();
            slot = passed.next();
        }
        return fires;
    }

    /** For each slot, it counts off the delays that end in each minute. */
    private long[] delayed(Cohort cohort) {
        long[] fires = new long[MINUTES];
        long earliest = Math.max(
                from.toEpochMilli() + 1,
                cohort.resumeAt() == null ? 0 : cohort.resumeAt().toEpochMilli());
        long end = to().toEpochMilli() + 1;
        int[] delays = cohort.delays();
        for (long slot : slots.get(new Reach(cohort.timetableFrom(cohort.firstSlot()), cohort.jitter()))) {
            int next = countBelow(delays, earliest - slot);
            while (next < delays.length && slot + delays[next] < end) {
                spend(1);
                int index = indexOf(slot + delays[next]);
                int past = countBelow(delays, Math.min(end, minute(index + 1).toEpochMilli()) - slot);
                fires[index] += past - next;
                next = past;
            }
        }
        return fires;
    }

    private long[] list(Reach reach) {
        Instant to = to();
        long[] found = reach.timetable().next(from.minus(reach.jitter())).stream()
                .flatMap(reach.timetable()::from)
                .takeWhile(slot -> !slot.isAfter(to))
                .mapToLong(Instant::toEpochMilli)
                .toArray();
        spend((long) found.length * (reach.timetable().timing() instanceof Interval ? 1 : STEPS_PER_SEARCH));
        return found;
    }

    /** A binary search that, unlike the platform's, finds the first of equal values. */
    private static int countBelow(int[] sorted, long limit) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int indexOf(long epochMilli) {
        return (int) (Math.floorDiv(epochMilli, 60_000) - from.getEpochSecond() / 60);
    }

    private void spend(long more) {
        steps += more;
        if (steps > MOST_STEPS) {
            throw Problem.conflict(
                    "This environment has too many distinct, frequent timings to forecast at once; ask for one target");
        }
    }

    private static <K> LoadingCache<K, long[]> cache(Function<K, long[]> loader) {
        return Caffeine.newBuilder()
                .maximumWeight(CACHED_NUMBERS)
                .weigher((K key, long[] numbers) -> numbers.length)
                .executor(Runnable::run)
                .build(loader::apply);
    }
}

package io.sentin8.cron.db;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * Where to begin a search that is made again and again in an index of times. From the very start it passes the entries
 * of all rows that have since been changed, and while a backup holds its snapshot none of those can be removed. So it
 * begins there only as often as that is cheap, and otherwise near where the last search ended.
 */
public final class SearchStart {
    /** A transaction may commit this long after it read the clock. One that takes longer waits for a full pass. */
    public static final Duration OVERLAP = Duration.ofSeconds(5);

    private static final Instant VERY_START = Instant.parse("0001-01-01T00:00:00Z");
    private static final long CHEAP_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** So full passes take a hundredth of the time at most. */
    private static final int REST = 100;

    /** Unless one was held up, or is very costly: no work must stay unseen for longer than this. */
    private static final long LONGEST_REST_NANOS = TimeUnit.SECONDS.toNanos(20);

    private final LongSupplier timer;
    private Instant recent = VERY_START;
    private long nextFullPass;
    private long changes;

    public SearchStart() {
        this(System::nanoTime);
    }

    SearchStart(LongSupplier timer) {
        this.timer = timer;
        nextFullPass = timer.getAsLong();
    }

    /**
     * Runs the search from where it should begin.
     *
     * @param stillWanted from its answer, the time of the earliest entry that the next search must see again
     */
    public <T> T search(Instant now, Function<Instant, T> from, Function<T, Optional<Instant>> stillWanted) {
        long began = timer.getAsLong();
        Instant latest = now.minus(OVERLAP);
        Instant start;
        long seen;
        synchronized (this) {
            start = began - nextFullPass >= 0 ? VERY_START : Collections.min(List.of(recent, latest));
            seen = changes;
        }
        T found = from.apply(start);
        synchronized (this) {
            Instant next = stillWanted.apply(found).filter(latest::isAfter).orElse(latest);
            recent = changes == seen || next.isBefore(recent) ? next : recent;
            if (start.equals(VERY_START)) {
                long ended = timer.getAsLong();
                nextFullPass = ended + Math.min(LONGEST_REST_NANOS, REST * (ended - began - CHEAP_NANOS));
            }
        }
        return found;
    }

    /** Tells of a new entry, which a search that is under way may not see. */
    public synchronized void include(Instant entry) {
        recent = entry.isBefore(recent) ? entry : recent;
        changes++;
    }
}

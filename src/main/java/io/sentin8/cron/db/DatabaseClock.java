package io.sentin8.cron.db;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The database's time, carried forward by this machine's monotonic timer between readings. It trails the database
 * by at most one round trip and never leads it, so a node whose own clock is wrong fires neither early nor late.
 *
 * <p>A slot that has been settled never fires again, so a leap ahead that proves false would silence schedules. A leap
 * is therefore doubted for a while, unless this machine's wall clock bears it out. Meanwhile the earlier time counts.
 */
public final class DatabaseClock implements InstantSource {
    /** A smaller step is no leap. */
    public static final Duration TOLERANCE = Duration.ofSeconds(5);

    public static final Duration DOUBTED_FOR = Duration.ofMinutes(10);

    /** Taken off the carried time, so that a timer that runs fast cannot put this clock ahead: 100 in a million. */
    private static final int DRIFT = 10_000;

    private record Reading(Instant time, long nanos) {
        Instant at(long now) {
            return time.plusNanos(now - nanos);
        }
    }

    /** The last reading that was not in doubt, and how far it lay ahead of the wall clock. */
    private record Trusted(Reading reading, Duration skew) {}

    private final InstantSource wall;
    private final LongSupplier timer;
    private volatile @Nullable Reading reading;
    private volatile @Nullable Duration leap;
    private @Nullable Trusted trusted;
    private long leaptAt;

    public DatabaseClock() {
        this(InstantSource.system(), System::nanoTime);
    }

    public DatabaseClock(InstantSource wall, LongSupplier timer) {
        this.wall = wall;
        this.timer = timer;
    }

    public void synchronise(Database database) {
        database.inTransaction(session ->
                synchronise(() -> session.first("select clock_timestamp() as now", row -> row.instant("now"))
                        .orElseThrow()));
    }

    /** Keeps the time that it had if the new reading agrees, since a slow round trip gives a poor reading. */
    public synchronized Instant synchronise(Supplier<Instant> database) {
        long asked = timer.getAsLong();
        Instant time = database.get();
        long answered = timer.getAsLong();
        Duration roundTrip = Duration.ofNanos(answered - asked);
        Reading old = reading;
        Instant carried = old == null ? time : old.at(answered).minusNanos((answered - old.nanos()) / DRIFT);
        boolean agrees = carried.isAfter(time) && carried.isBefore(time.plus(roundTrip));
        reading = judged(new Reading(agrees ? carried : time, answered), roundTrip);
        return instant();
    }

    private Reading judged(Reading fresh, Duration roundTrip) {
        Duration skew = Duration.between(wall.instant(), fresh.time());
        Trusted before = requireNonNullElse(trusted, new Trusted(fresh, skew));
        Duration step = Duration.between(before.reading().at(fresh.nanos()), fresh.time());
        // It is no leap, or the wall clock has leapt along, or the database has come to agree with the wall clock.
        boolean borneOut = Stream.of(step, skew.minus(before.skew()), skew)
                .anyMatch(gap -> gap.abs().compareTo(TOLERANCE.plus(roundTrip)) < 0);
        leaptAt = leap == null ? fresh.nanos() : leaptAt;
        if (borneOut || fresh.nanos() - leaptAt >= DOUBTED_FOR.toNanos()) {
            trusted = new Trusted(fresh, skew);
            leap = null;
            return fresh;
        }
        leap = step;
        return step.isNegative() ? fresh : before.reading();
    }

    /** How far the database's clock has leapt, for as long as that is in doubt. */
    public Optional<Duration> doubtedLeap() {
        return Optional.ofNullable(leap);
    }

    @Override
    public Instant instant() {
        return requireNonNull(reading, "The clock has not been set")
                .at(timer.getAsLong())
                .truncatedTo(ChronoUnit.MICROS);
    }
}

package io.sentin8.cron.db;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * The database's time, carried forward by this machine's monotonic timer between readings. It trails the database
 * by at most one round trip and never leads it, so a node whose own clock is wrong fires neither early nor late.
 */
public final class DatabaseClock implements InstantSource {
    private record Reading(Instant time, long nanos) {
        Instant at(long now) {
            return time.plusNanos(now - nanos);
        }
    }

    /** Taken off the carried time, so that a timer that runs fast cannot put this clock ahead: 100 in a million. */
    private static final int DRIFT = 10_000;

    private volatile @Nullable Reading reading;

    /** Keeps the time that it had if the new reading agrees, since a slow round trip gives a poor reading. */
    public synchronized void synchronise(Database database) {
        reading = database.inTransaction(session -> {
            long asked = System.nanoTime();
            Instant time = session.first("select clock_timestamp() as now", row -> row.instant("now"))
                    .orElseThrow();
            long answered = System.nanoTime();
            Reading old = reading;
            Instant carried = old == null ? time : old.at(answered).minusNanos((answered - old.nanos()) / DRIFT);
            boolean agrees = carried.isAfter(time) && carried.isBefore(time.plusNanos(answered - asked));
            return new Reading(agrees ? carried : time, answered);
        });
    }

    @Override
    public Instant instant() {
        return requireNonNull(reading, "The clock has not been set")
                .at(System.nanoTime())
                .truncatedTo(ChronoUnit.MICROS);
    }
}

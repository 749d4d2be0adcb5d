package io.sentin8.cron.health;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.DatabaseClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells of a leap of the database's clock, and of slots that were settled while that clock was ahead. */
public final class ClockWatch {
    /** The search reads every schedule's state. Between searches, only a clock that moves oddly sets one off. */
    private static final Duration SEARCH_EVERY = Duration.ofMinutes(5);

    private static final String SEARCH = "select * from cron.settled_ahead(?)";

    private record Found(long schedules, Instant until) {}

    private final Database database;
    private final InstantSource clock;
    private volatile Found found = new Found(0, Instant.EPOCH);
    private Instant searchAt = Instant.EPOCH;
    private Instant lastSeen = Instant.EPOCH;
    private boolean wasInDoubt;

    public ClockWatch(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    synchronized void check() {
        Instant now = clock.instant();
        boolean inDoubt = leap().isPresent();
        if (!now.isBefore(searchAt) || now.isBefore(lastSeen.minusSeconds(1)) || inDoubt != wasInDoubt) {
            found = database.inTransaction(session -> session.first(
                            SEARCH,
                            row -> new Found(
                                    row.bigint("schedules"), requireNonNullElse(row.instantOrNull("until"), now)),
                            now.plus(DatabaseClock.TOLERANCE))
                    .orElseThrow());
            searchAt = now.plus(SEARCH_EVERY);
        }
        lastSeen = now;
        wasInDoubt = inDoubt;
    }

    private Optional<Duration> leap() {
        return clock instanceof DatabaseClock ofDatabase ? ofDatabase.doubtedLeap() : Optional.empty();
    }

    List<String> warnings() {
        return Stream.concat(
                        leap().map(ClockWatch::words).stream(),
                        Stream.of(found)
                                .filter(ahead ->
                                        ahead.schedules() > 0 && ahead.until().isAfter(clock.instant()))
                                .map(ahead -> "The database's clock was ahead, so slots up to " + ahead.until()
                                        + " are settled already and will not fire then. Schedules affected: "
                                        + ahead.schedules()))
                .toList();
    }

    /** To the minute, so that the words stay the same from one reading to the next. */
    private static String words(Duration leap) {
        return "The database's clock has leapt about "
                + Math.max(1, leap.abs().plusSeconds(30).toMinutes()) + " min "
                + (leap.isNegative()
                        ? "back, unlike this node's. Firing waits until it reaches the next slots again"
                        : "ahead, unlike this node's. The node keeps its own time, and follows if the leap lasts "
                                + DatabaseClock.DOUBTED_FOR.toMinutes() + " min");
    }
}

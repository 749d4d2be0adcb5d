package io.sentin8.cron.timing;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A cron expression read in a time zone. This is where clock changes are dealt with.
 *
 * @param zoneName what the owner calls the zone. A few IANA names, such as EST, are no zone's id in Java
 */
public record Cron(CronExpression expression, ZoneId zone, String zoneName) implements Timing {
    private static final Duration HORIZON = ChronoUnit.YEARS.getDuration().multipliedBy(CronDays.HORIZON_YEARS);

    public Cron(CronExpression expression, ZoneId zone) {
        this(expression, zone, zone.getId());
    }

    public Cron(CronExpression expression, String zoneName) {
        this(expression, Zones.of(zoneName), zoneName);
    }

    @Override
    public Type type() {
        return Type.CRON;
    }

    /** Searches one stretch of constant UTC offset after another; within a stretch, wall time is real time. */
    @Override
    public Optional<Instant> next(Instant after) {
        Instant horizon = Collections.min(List.of(after.plus(HORIZON), END_OF_TIME));
        Instant from = after.plusNanos(1);
        while (from.isBefore(horizon)) {
            if (standsInForSkippedTime(from)) {
                return Optional.of(from);
            }
            ZoneOffset offset = zone.getRules().getOffset(from);
            Optional<Instant> match =
                    expression.firstFrom(searchStart(from, offset)).map(wall -> wall.toInstant(offset));
            ZoneOffsetTransition change = zone.getRules().nextTransition(from);
            if (match.isEmpty() || change == null || match.get().isBefore(change.getInstant())) {
                return match.filter(horizon::isAfter);
            }
            from = change.getInstant();
        }
        return Optional.empty();
    }

    /** Fixed times fire in the first pass of a repeated hour only, so their search starts beyond the second. */
    private LocalDateTime searchStart(Instant from, ZoneOffset offset) {
        LocalDateTime wall = LocalDateTime.ofInstant(from, offset);
        ZoneOffsetTransition change = expression.hasFixedTimes() ? latestChange(from) : null;
        return change != null && change.getDateTimeBefore().isAfter(wall) ? change.getDateTimeBefore() : wall;
    }

    /** Fixed times that the clocks jump over fire once, at the instant of the jump. */
    private boolean standsInForSkippedTime(Instant instant) {
        ZoneOffsetTransition change = expression.hasFixedTimes() ? latestChange(instant) : null;
        return change != null
                && change.isGap()
                && change.getInstant().equals(instant)
                && expression
                        .firstFrom(change.getDateTimeBefore())
                        .filter(change.getDateTimeAfter()::isAfter)
                        .isPresent();
    }

    private @Nullable ZoneOffsetTransition latestChange(Instant instant) {
        return zone.getRules().previousTransition(instant.plusNanos(1));
    }

    @Override
    public Duration grace() {
        return Duration.ZERO;
    }

    @Override
    public String description() {
        return CronDescription.of(expression) + " (" + zoneName + ")";
    }

    @Override
    public Optional<String> note(Instant slot) {
        if (standsInForSkippedTime(slot)) {
            ZoneOffsetTransition jump = requireNonNull(latestChange(slot));
            return Optional.of("The clocks jump from %s to %s, so the skipped time fires at the jump"
                    .formatted(
                            jump.getDateTimeBefore().toLocalTime(),
                            jump.getDateTimeAfter().toLocalTime()));
        }
        ZoneOffsetTransition repeat = zone.getRules().getTransition(LocalDateTime.ofInstant(slot, zone));
        if (repeat == null) {
            return Optional.empty();
        }
        String pass = slot.isBefore(repeat.getInstant()) ? "first" : "second";
        return Optional.of("The clocks go back, so this local time comes twice; "
                + (expression.hasFixedTimes() ? "it fires the first time only" : "this is the " + pass));
    }
}

package io.sentin8.cron.timing;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Instants as people in one zone read them. A time that the clocks pass twice has its offset. */
public record WallClock(ZoneId zone) {
    private static final DateTimeFormatter READABLE =
            DateTimeFormatter.ofPattern("EEE d MMM uuuu HH:mm:ss", Locale.ENGLISH);
    private static final DateTimeFormatter EXACT =
            DateTimeFormatter.ofPattern("EEE d MMM uuuu HH:mm:ss.SSS", Locale.ENGLISH);

    /** To the second. */
    public String readable(Instant instant) {
        return format(READABLE, instant);
    }

    /** With its milliseconds, if it has any. */
    public String exact(Instant instant) {
        return format(instant.toEpochMilli() % 1_000 == 0 ? READABLE : EXACT, instant);
    }

    /** A timing in words. Only a one-shot has no zone of its own. */
    public String describe(Timing timing) {
        return timing instanceof OneShot once ? "Once, at " + exact(once.runAt()) : timing.description();
    }

    public String format(DateTimeFormatter formatter, Instant instant) {
        ZonedDateTime local = instant.atZone(zone);
        boolean twice = zone.getRules().getValidOffsets(local.toLocalDateTime()).size() > 1;
        return formatter.format(local) + (twice ? " " + local.getOffset() : "");
    }
}

package io.sentin8.cron.timing;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.sentin8.cron.problem.InvalidValue;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Five cron fields, in wall time. Two expressions are equal if they differ in spacing and letter case at most. */
public final class CronExpression {
    private static final int MAX_LENGTH = 1_024;
    private static final String MORE_FIELDS = ". Leave out a command, and any space inside a list."
            + " A field of seconds can go if it is 0; for a pace in seconds, use interval_ms. For years, set starts_at and ends_at."
            + " Write weekdays by name, since Quartz counts Sunday as 1";
    private static final Map<String, String> ALIASES = Map.of(
            "@YEARLY", "0 0 1 1 *",
            "@ANNUALLY", "0 0 1 1 *",
            "@MONTHLY", "0 0 1 * *",
            "@WEEKLY", "0 0 * * 0",
            "@DAILY", "0 0 * * *",
            "@MIDNIGHT", "0 0 * * *",
            "@HOURLY", "0 * * * *");

    /** A fleet has many schedules and few distinct expressions. */
    private static final LoadingCache<String, CronExpression> PARSED =
            Caffeine.newBuilder().maximumSize(4_096).executor(Runnable::run).build(CronExpression::new);

    private final String text;
    private final CronValues minutes;
    private final CronValues hours;
    private final CronDays days;

    private CronExpression(String typed) {
        text = typed.replaceAll("\\h+", " ").strip();
        String[] fields = fields(text.toUpperCase(Locale.ROOT));
        minutes = CronField.MINUTE.parse(fields[0]);
        hours = CronField.HOUR.parse(fields[1]);
        days = new CronDays(
                CronField.DAY.parse(fields[2]), CronField.MONTH.parse(fields[3]), CronField.WEEKDAY.parse(fields[4]));
    }

    public static CronExpression parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new InvalidValue("must be at most 1,024 characters long");
        }
        return PARSED.get(text);
    }

    private static String[] fields(String text) {
        if (text.startsWith("CRON_TZ=") || text.startsWith("TZ=")) {
            throw new InvalidValue(
                    "a zone does not belong in the expression; leave it out, and set the field timezone");
        }
        if (text.startsWith("@")) {
            return expandAlias(text).split(" ", -1);
        }
        String[] fields = text.isEmpty() ? new String[0] : text.split(" ", -1);
        if (fields.length != 5) {
            throw new InvalidValue("has " + fields.length + " fields; write five: minute, hour, day, month and weekday"
                    + (fields.length > 5 ? MORE_FIELDS : ""));
        }
        return fields;
    }

    private static String expandAlias(String alias) {
        if (alias.equals("@REBOOT")) {
            throw new InvalidValue("@reboot names no time; have the service create a one_shot schedule when it starts");
        }
        if (alias.startsWith("@EVERY")) {
            throw new InvalidValue(
                    "@every is an interval, not a cron time; give its length as interval_ms, in place of the expression");
        }
        String fields = ALIASES.get(alias);
        if (fields == null) {
            throw new InvalidValue(InvalidValue.quote(alias.toLowerCase(Locale.ROOT))
                    + " is not one of @yearly, @annually, @monthly, @weekly, @daily, @midnight and @hourly");
        }
        return fields;
    }

    /** Whether the expression names times of day, rather than a pace. The two meet clock changes differently. */
    boolean hasFixedTimes() {
        return !minutes.starred() && !hours.starred();
    }

    /** The first matching wall time at or after the given one. */
    Optional<LocalDateTime> firstFrom(LocalDateTime wall) {
        LocalDateTime from = wall.minusNanos(1).truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
        LocalDate today = from.toLocalDate();
        Optional<LocalTime> laterToday = firstTimeFrom(from.toLocalTime());
        LocalTime earliest =
                LocalTime.of(hours.numbers().first(), minutes.numbers().first());
        return days.firstFrom(laterToday.isPresent() ? today : today.plusDays(1))
                .map(day -> day.atTime(day.equals(today) ? laterToday.orElseThrow() : earliest));
    }

    private Optional<LocalTime> firstTimeFrom(LocalTime time) {
        Integer minute = minutes.numbers().ceiling(time.getMinute());
        if (minute != null && hours.numbers().contains(time.getHour())) {
            return Optional.of(time.withMinute(minute));
        }
        return Optional.ofNullable(hours.numbers().higher(time.getHour()))
                .map(hour -> LocalTime.of(hour, minutes.numbers().first()));
    }

    CronValues minutes() {
        return minutes;
    }

    CronValues hours() {
        return hours;
    }

    CronDays days() {
        return days;
    }

    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CronExpression that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
        return minutes.hashCode() * 31 + hours.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}

package io.sentin8.cron.timing;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the days on which an expression fires. cron-utils does the calendar work, for one day field at a time and
 * in no zone: left to itself, it combines the two fields and crosses clock changes by other rules than ours.
 */
final class CronDays {
    static final int HORIZON_YEARS = 50;

    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.defineCron()
            .withMinutes()
            .and()
            .withHours()
            .and()
            .withDayOfMonth()
            .supportsL()
            .and()
            .withMonth()
            .and()
            .withDayOfWeek()
            .withValidRange(1, 7)
            .withMondayDoWValue(1)
            .supportsHash()
            .supportsL()
            .and()
            .instance());

    private record Answer(LocalDate asked, LocalDate found) {}

    private final CronValues monthDays;
    private final CronValues months;
    private final CronValues weekdays;
    private final List<ExecutionTime> byMonthDay;
    private final List<ExecutionTime> byWeekday;

    /** Schedules that share an expression come due together, and all ask about the same day. */
    private volatile @Nullable Answer latest;

    CronDays(CronValues monthDays, CronValues months, CronValues weekdays) {
        this.monthDays = monthDays;
        this.months = months;
        this.weekdays = weekdays;
        String month = list(months, CronField.MONTH);
        byMonthDay = searches(monthDays, CronField.DAY, term -> "0 0 " + term + " " + month + " *");
        byWeekday = searches(weekdays, CronField.WEEKDAY, term -> "0 0 * " + month + " " + term);
    }

    private static List<ExecutionTime> searches(CronValues values, CronField field, UnaryOperator<String> expression) {
        Stream<String> plain = values.numbers().isEmpty() ? Stream.empty() : Stream.of(list(values, field));
        return Stream.concat(plain, values.ordinals().stream().map(CronDays::term))
                .map(term -> ExecutionTime.forCron(PARSER.parse(expression.apply(term))))
                .toList();
    }

    private static String list(CronValues values, CronField field) {
        return values.numbers().size() == field.size()
                ? "*"
                : values.numbers().stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    private static String term(CronValues.Ordinal ordinal) {
        DayOfWeek weekday = ordinal.weekday();
        return (weekday == null ? "" : String.valueOf(weekday.getValue()))
                + (ordinal.nth() == CronValues.Ordinal.LAST ? "L" : "#" + ordinal.nth());
    }

    /** Vixie's rule: a leading star in either day field makes both of them count; otherwise either is enough. */
    boolean needsBothFields() {
        return monthDays.starred() || weekdays.starred();
    }

    Optional<LocalDate> firstFrom(LocalDate day) {
        Answer known = latest;
        if (known != null && !day.isBefore(known.asked()) && !day.isAfter(known.found())) {
            return Optional.of(known.found());
        }
        Optional<LocalDate> found = needsBothFields()
                ? firstOfBoth(day)
                : earliest(Stream.concat(byMonthDay.stream(), byWeekday.stream()), day);
        found.ifPresent(match -> latest = new Answer(day, match));
        return found;
    }

    private Optional<LocalDate> firstOfBoth(LocalDate from) {
        LocalDate horizon = from.plusYears(HORIZON_YEARS + 1L);
        Optional<LocalDate> candidate = earliest(byMonthDay.stream(), from);
        while (candidate.filter(horizon::isAfter).isPresent()) {
            Optional<LocalDate> weekday = earliest(byWeekday.stream(), candidate.orElseThrow());
            if (weekday.equals(candidate)) {
                return candidate;
            }
            candidate = weekday.flatMap(day -> earliest(byMonthDay.stream(), day));
        }
        return Optional.empty();
    }

    private static Optional<LocalDate> earliest(Stream<ExecutionTime> searches, LocalDate from) {
        ZonedDateTime justBefore = from.atStartOfDay(ZoneOffset.UTC).minusSeconds(1);
        return searches.flatMap(search -> search.nextExecution(justBefore).stream())
                .map(ZonedDateTime::toLocalDate)
                .min(Comparator.naturalOrder());
    }

    CronValues monthDays() {
        return monthDays;
    }

    CronValues months() {
        return months;
    }

    CronValues weekdays() {
        return weekdays;
    }
}

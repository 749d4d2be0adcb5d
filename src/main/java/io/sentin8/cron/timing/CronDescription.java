package io.sentin8.cron.timing;

import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Puts an expression into English. It works from the parsed values, so it says what will happen, not what was typed. */
final class CronDescription {
    private static final int MOST_TIMES_LISTED = 6;
    private static final List<String> NTH = List.of("first", "second", "third", "fourth", "fifth");

    private CronDescription() {}

    static String of(CronExpression expression) {
        CronValues months = expression.days().months();
        return times(expression.minutes().numbers(), expression.hours().numbers())
                + days(expression.days())
                + (isFull(months, CronField.MONTH)
                        ? ""
                        : ", in " + and(runs(months.numbers(), CronDescription::month)));
    }

    private static String times(NavigableSet<Integer> minutes, NavigableSet<Integer> hours) {
        if (minutes.size() * hours.size() <= MOST_TIMES_LISTED) {
            return "At "
                    + and(hours.stream()
                            .flatMap(hour -> minutes.stream()
                                    .map(minute -> LocalTime.of(hour, minute).toString()))
                            .toList());
        }
        boolean allDay = hours.size() == CronField.HOUR.size();
        String someHours = (hours.size() == 1 ? "hour " : "hours ") + and(runs(hours, String::valueOf));
        int pace = 60 / minutes.size();
        if (pace < 60 && pace * minutes.size() == 60 && minutes.stream().allMatch(minute -> minute % pace == 0)) {
            return (pace == 1 ? "Every minute" : "Every " + pace + " minutes") + (allDay ? "" : " during " + someHours);
        }
        return (minutes.size() == 1 ? "At minute " : "At minutes ") + and(runs(minutes, String::valueOf)) + " of "
                + (allDay ? "every hour" : someHours);
    }

    private static String days(CronDays days) {
        boolean everyMonthDay = isFull(days.monthDays(), CronField.DAY);
        boolean everyWeekday = isFull(days.weekdays(), CronField.WEEKDAY);
        String monthDays = monthDays(days.monthDays());
        String weekdays = and(Stream.concat(
                        runs(days.weekdays().numbers(), CronDescription::weekday).stream(),
                        days.weekdays().ordinals().stream().map(ordinal -> ordinal(ordinal) + " of the month"))
                .toList());
        if (!days.needsBothFields()) {
            return everyMonthDay || everyWeekday ? "" : ", on " + monthDays + " and also on " + weekdays;
        }
        if (everyMonthDay) {
            return everyWeekday ? "" : ", on " + weekdays;
        }
        return ", on " + monthDays + (everyWeekday ? "" : " when that falls on " + weekdays);
    }

    private static String monthDays(CronValues values) {
        List<String> parts = new ArrayList<>(runs(values.numbers(), String::valueOf));
        values.ordinals().forEach(ordinal -> parts.add(ordinal(ordinal)));
        return (values.numbers().isEmpty() ? "" : values.numbers().size() == 1 ? "day " : "days ") + and(parts)
                + " of the month";
    }

    private static String ordinal(CronValues.Ordinal ordinal) {
        DayOfWeek weekday = ordinal.weekday();
        return "the " + (ordinal.nth() == CronValues.Ordinal.LAST ? "last" : NTH.get(ordinal.nth() - 1)) + " "
                + (weekday == null ? "day" : weekday(weekday.getValue()));
    }

    /** Three or more neighbours become "1 to 5". */
    private static List<String> runs(NavigableSet<Integer> numbers, IntFunction<String> name) {
        List<String> runs = new ArrayList<>();
        Integer first = numbers.ceiling(0);
        while (first != null) {
            int last = first;
            while (numbers.contains(last + 1)) {
                last++;
            }
            boolean run = last - first >= 2;
            runs.add(name.apply(first) + (run ? " to " + name.apply(last) : ""));
            first = numbers.higher(run ? last : first);
        }
        return runs;
    }

    private static String and(List<String> parts) {
        int last = parts.size() - 1;
        return last < 1
                ? String.join("", parts)
                : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }

    private static boolean isFull(CronValues values, CronField field) {
        return values.numbers().size() == field.size();
    }

    private static String weekday(int number) {
        return DayOfWeek.of(number).getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }

    private static String month(int number) {
        return Month.of(number).getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }
}

package io.sentin8.cron.timing;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.problem.InvalidValue;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Month;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The five fields of a cron expression, and the grammar of each. Text arrives in upper case. */
enum CronField {
    MINUTE(0, 59),
    HOUR(0, 23),
    DAY(1, 31),
    MONTH(1, 12),
    WEEKDAY(0, 7);

    private static final Pattern TERM = Pattern.compile("(?:(\\*)|([0-9A-Z]+)(?:-([0-9A-Z]+))?)(?:/([0-9]+))?");
    private static final Pattern ORDINAL_WEEKDAY = Pattern.compile("([0-9]+|[A-Z]{3,})(?:L|#([0-9]+))");
    private static final Pattern HASHED = Pattern.compile("H(?:\\(([0-9]+)-([0-9]+)\\))?(/[0-9]+)?");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");
    private static final int SUNDAY = 7;

    private final int min;
    private final int max;

    CronField(int min, int max) {
        this.min = min;
        this.max = max;
    }

    int size() {
        return this == WEEKDAY ? 7 : max - min + 1;
    }

    CronValues parse(String typed) {
        String text = typed.equals("?") && (this == DAY || this == WEEKDAY) ? "*" : typed;
        NavigableSet<Integer> numbers = new TreeSet<>();
        Set<CronValues.Ordinal> ordinals = new LinkedHashSet<>();
        for (String term : text.split(",", -1)) {
            asOrdinal(term).ifPresentOrElse(ordinals::add, () -> range(term).forEach(numbers::add));
        }
        return new CronValues(text.startsWith("*"), numbers, ordinals);
    }

    private Optional<CronValues.Ordinal> asOrdinal(String term) {
        if (this == DAY && term.equals("L")) {
            return Optional.of(new CronValues.Ordinal(CronValues.Ordinal.LAST, null));
        }
        Matcher match = ORDINAL_WEEKDAY.matcher(term);
        if (this != WEEKDAY || !match.matches()) {
            return Optional.empty();
        }
        int nth = match.group(2) == null ? CronValues.Ordinal.LAST : number(match.group(2));
        if (nth == 0 || nth > 5) {
            throw refusal(term, "counts a weekday that no month has; write #1 to #5, or L for the last");
        }
        return Optional.of(new CronValues.Ordinal(nth, DayOfWeek.of(canonical(value(match.group(1))))));
    }

    private IntStream range(String term) {
        Matcher hashed = HASHED.matcher(term);
        if (hashed.matches()) {
            throw refusal(
                    term, "is not supported; write " + unhashed(hashed) + ", and set jitter_ms to spread the load");
        }
        if (this == DAY && term.matches("([0-9]*|L)W")) {
            throw refusal(
                    term,
                    "(the nearest weekday) is not supported; fire on every MON-FRI, and let the owner pick the day");
        }
        Matcher match = TERM.matcher(term);
        if (!match.matches()) {
            throw refusal(
                    term, "is not valid; write *, N or A-B, each with an optional /step, and join them with commas");
        }
        boolean star = match.group(1) != null;
        int step = match.group(4) == null ? 1 : step(term, number(match.group(4)));
        int first = star ? min : value(match.group(2));
        int last = match.group(3) != null
                ? rangeEnd(term, first, value(match.group(3)), step)
                : star || match.group(4) != null ? max : first;
        return IntStream.iterate(first, value -> value <= last, value -> value + step)
                .map(this::canonical);
    }

    private int rangeEnd(String term, int first, int last, int step) {
        if (this == WEEKDAY && last == 0 && first > 0) {
            return SUNDAY;
        }
        if (last < first) {
            throw refusal(term, "runs backwards; write " + unwrapped(first, last, step));
        }
        return last;
    }

    /** The values of a range that runs past the field's end. Its step carries on from the start. */
    private String unwrapped(int first, int last, int step) {
        int resumed = first + ((max - first) / step + 1) * step - size();
        return written(first, max, step) + (resumed > last ? "" : "," + written(resumed, last, step));
    }

    private static String written(int first, int last, int step) {
        return last - first < step ? String.valueOf(first) : first + "-" + last + (step == 1 ? "" : "/" + step);
    }

    /** One of the choices that Jenkins could make, with the same range and step. */
    private String unhashed(Matcher hashed) {
        String first = requireNonNullElse(hashed.group(1), String.valueOf(min));
        String last = requireNonNullElse(hashed.group(2), String.valueOf(min + size() - 1));
        return hashed.group(3) == null ? first : first + "-" + last + hashed.group(3);
    }

    private int step(String term, int step) {
        if (step == 0) {
            throw refusal(term, "has a step of 0; write a step from 1 to " + size());
        }
        if (step > size()) {
            throw refusal(
                    term,
                    "has a step wider than the field, which has " + size() + " values and then starts anew; "
                            + forWideStep(step));
        }
        return step;
    }

    private String forWideStep(int step) {
        Duration period = switch (this) {
            case MINUTE -> Duration.ofMinutes(step);
            case HOUR -> Duration.ofHours(step);
            case DAY, WEEKDAY -> Duration.ofDays(step);
            case MONTH -> Duration.ZERO; // months have no fixed length
        };
        return period.isZero() || period.compareTo(Duration.ofDays(365)) > 0
                ? "fire more often, and let the owner pick the times"
                : "for a fixed period, give interval_ms " + period.toMillis() + " in place of the expression";
    }

    private int value(String text) {
        if (DIGITS.matcher(text).matches()) {
            int number = number(text);
            if (number < min || number > max) {
                throw refusal(text, "is out of range; write " + min + " to " + max);
            }
            return number;
        }
        List<Enum<?>> names =
                this == MONTH ? List.of(Month.values()) : this == WEEKDAY ? List.of(DayOfWeek.values()) : List.of();
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index).name();
            if (name.equals(text) || name.substring(0, 3).equals(text)) {
                return name.equals("SUNDAY") ? 0 : index + 1;
            }
        }
        throw refusal(
                text,
                "is not valid; write " + min + " to " + max
                        + (names.isEmpty() ? "" : ", or an English name, whole or its first three letters"));
    }

    private int canonical(int value) {
        return this == WEEKDAY && value == 0 ? SUNDAY : value;
    }

    private static int number(String digits) {
        return new java.math.BigInteger(digits)
                .min(java.math.BigInteger.valueOf(Integer.MAX_VALUE))
                .intValue();
    }

    private InvalidValue refusal(String term, String cause) {
        return new InvalidValue(name().toLowerCase(Locale.ROOT) + " " + InvalidValue.quote(term) + " " + cause);
    }
}

package io.sentin8.cron.json;

import io.sentin8.cron.problem.InvalidValue;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Parsers for the text formats that many requests share. */
public final class Formats {
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999Z");
    private static final Pattern NAME = Pattern.compile("[a-z0-9._-]{1,64}");
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Formats() {}

    /** RFC 3339. The database keeps microseconds; rounding up means that nothing fires early. */
    public static Instant instant(String text) {
        // A space before the time stands for the T. One before the offset is a + that a query string swallowed.
        String iso = text.strip()
                .replaceFirst("^(.{10}) ", "$1T")
                .replaceFirst("(?<=\\d) (?=\\d\\d:?\\d\\d$)", "+")
                .replaceFirst("(?<=[+-]\\d\\d)(?=\\d\\d$)", ":"); // as strftime's %z writes it
        Instant instant;
        try {
            instant = OffsetDateTime.parse(iso).toInstant();
        } catch (DateTimeParseException malformed) {
            throw new InvalidValue(InvalidValue.quote(text)
                    + " is not an RFC 3339 instant with an offset, such as 2030-01-31T09:00:00Z");
        }
        if (instant.isBefore(EARLIEST) || instant.isAfter(LATEST.plusNanos(999))) {
            throw new InvalidValue("must lie in the years 0001 to 9999");
        }
        return instant.isAfter(LATEST) ? LATEST : instant.plusNanos(999).truncatedTo(ChronoUnit.MICROS);
    }

    public static UUID id(String text) {
        if (!ID.matcher(text.strip()).matches()) {
            throw new InvalidValue(InvalidValue.quote(text) + " is not an id: ids are UUIDs");
        }
        return UUID.fromString(text.strip());
    }

    public static String name(String text) {
        if (!NAME.matcher(text).matches()) {
            throw new InvalidValue(
                    InvalidValue.quote(text) + " is not a name: use 1 to 64 of a-z, 0-9, '.', '_' and '-'");
        }
        return text;
    }

    /** A name that someone looks for, and may have typed with capitals or blanks around it. */
    public static String typedName(String text) {
        return name(folded(text));
    }

    public static String folded(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    /** Cuts between whole characters, and marks the cut. */
    public static String shortened(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + "…";
    }

    public static Function<String, String> textUpTo(int characters) {
        return text -> {
            if (text.codePointCount(0, text.length()) > characters) {
                throw new InvalidValue("must be at most " + characters + " characters long");
            }
            return text;
        };
    }
}

package io.sentin8.cron.form;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.json.Formats;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.timing.Timing;
import io.sentin8.cron.timing.WallClock;
import io.sentin8.cron.timing.Zones;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shows and reads times in the zone of the reader's browser, which a cookie names. */
@Named
@RequestScoped
public class Times {
    private static final String COOKIE = "sentin8_cron_zone";
    private static final DateTimeFormatter TYPED = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
    private static final Pattern LOCAL =
            Pattern.compile("(?i)(\\d{4}-\\d\\d-\\d\\d)(?:(?:T|\\s+)(\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?))?");
    private static final LocalTime LAST_SECOND = LocalTime.of(23, 59, 59);

    private final WallClock clock;

    protected Times() {
        this(Zones.UTC);
    }

    @Inject
    Times(HttpServletRequest request) {
        this(zoneOf(request));
    }

    public Times(ZoneId zone) {
        clock = new WallClock(zone);
    }

    /** Every page names its zone, so UTC misleads nobody where the browser's is unknown. */
    private static ZoneId zoneOf(HttpServletRequest request) {
        try {
            return Stream.of(requireNonNullElse(request.getCookies(), new Cookie[0]))
                    .filter(cookie -> cookie.getName().equals(COOKIE))
                    .map(cookie -> Zones.of(Zones.name(URLDecoder.decode(cookie.getValue(), UTF_8))))
                    .findFirst()
                    .orElse(Zones.UTC);
        } catch (InvalidValue | IllegalArgumentException unknown) {
            return Zones.UTC;
        }
    }

    public String zone() {
        return clock.zone().getId();
    }

    public String readable(Instant instant) {
        return clock.readable(instant);
    }

    public String exact(Instant instant) {
        return clock.exact(instant);
    }

    public String describe(Timing timing) {
        return clock.describe(timing);
    }

    /** A time in some other zone, with its offset. */
    public String elsewhere(OffsetDateTime time) {
        return new WallClock(time.getOffset()).readable(time.toInstant()) + " "
                + time.getOffset().getId().replace("Z", "UTC");
    }

    /** As a date picker holds it. */
    String typed(Instant instant) {
        return clock.format(TYPED, instant);
    }

    /** The end of a range takes in the whole of a date that has no time, or that has the last second which a picker offers. */
    Instant parse(String text, boolean end) {
        Matcher parts = LOCAL.matcher(text.strip());
        try {
            if (!parts.matches()) {
                return Formats.instant(text.strip()
                        .replaceFirst("\\s+(?=[+-]\\d\\d:?\\d\\d$)", "")
                        .replaceFirst("(?i)\\s*(UTC|Z)$", "Z"));
            }
            LocalDate date = LocalDate.parse(parts.group(1));
            LocalTime time = parts.group(2) == null
                    ? null
                    : LocalTime.parse(parts.group(2).replaceFirst("^(?=\\d:)", "0"));
            if (end && (time == null || time.equals(LAST_SECOND))) {
                return date.plusDays(1).atStartOfDay(clock.zone()).toInstant().minus(1, ChronoUnit.MICROS);
            }
            return time == null ? date.atStartOfDay(clock.zone()).toInstant() : onlyInstant(date.atTime(time));
        } catch (DateTimeParseException | InvalidValue malformed) {
            throw parts.matches() && malformed instanceof InvalidValue unclear
                    ? unclear
                    : new InvalidValue(InvalidValue.quote(text) + " is not a time; write one such as 2030-01-31 09:00");
        }
    }

    private Instant onlyInstant(LocalDateTime time) {
        List<ZoneOffset> offsets = clock.zone().getRules().getValidOffsets(time);
        if (offsets.isEmpty()) {
            throw new InvalidValue("does not exist in " + zone() + ", where the clocks jump over it");
        }
        if (offsets.size() > 1) {
            throw new InvalidValue("comes twice in " + zone() + "; add " + offsets.get(0) + " for the first, or "
                    + offsets.get(1) + " for the second");
        }
        return time.toInstant(offsets.get(0));
    }
}

package io.sentin8.cron.cli;

import io.sentin8.cron.timing.Cron;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds where our rules part from those of a scheduler that only compares the wall clock with the expression. */
final class ClockChanges {
    /** Far enough for a fixed date to fall on the day of a change. */
    private static final int CHANGES_SEARCHED = 24;

    private ClockChanges() {}

    /** The next jump and the next repeated hour that make a difference, if any, among the changes that the source ignores. */
    static List<String> differences(Cron cron, Instant now, String source, Predicate<ZoneOffsetTransition> ignored) {
        Map<Boolean, String> firstOfKind = new LinkedHashMap<>();
        Stream.iterate(
                        cron.zone().getRules().nextTransition(now),
                        Objects::nonNull,
                        change -> cron.zone().getRules().nextTransition(change.getInstant()))
                .limit(CHANGES_SEARCHED)
                .filter(change -> ignored.test(change) && differs(cron, change))
                .forEach(change -> firstOfKind.putIfAbsent(change.isGap(), sentence(cron, change, source)));
        return List.copyOf(firstOfKind.values());
    }

    private static boolean differs(Cron cron, ZoneOffsetTransition change) {
        Instant before = change.getInstant().minusNanos(1);
        Instant end = change.getInstant().plus(change.getDuration().abs());
        Cron literal = new Cron(cron.expression(), change.getOffsetAfter());
        return !cron.next(before)
                .filter(end::isAfter)
                .equals(literal.next(before).filter(end::isAfter));
    }

    private static String sentence(Cron cron, ZoneOffsetTransition change, String source) {
        String when = "on " + change.getDateTimeAfter().toLocalDate() + " the clocks in " + cron.zoneName();
        return change.isGap()
                ? when + " jump over its time: " + source + " skips that run; here it fires at "
                        + change.getDateTimeAfter().toLocalTime()
                : when + " repeat its time: " + source + " runs it twice; here it fires the first time only";
    }
}

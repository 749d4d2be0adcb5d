package io.sentin8.cron.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Compares the search with a plain walk, minute by minute, that shares no code with it. */
class CronPropertiesTest {
    /** A field's text, and what it means. */
    record Field<T>(String text, Predicate<T> matches) {
        boolean starred() {
            return text.startsWith("*");
        }

        Field<T> or(Field<T> other) {
            return new Field<>(text + "," + other.text, matches.or(other.matches));
        }

        <U> Field<U> of(Function<U, T> part) {
            return new Field<>(text, whole -> matches.test(part.apply(whole)));
        }
    }

    record Rule(
            Field<Integer> minute,
            Field<Integer> hour,
            Field<LocalDate> day,
            Field<Integer> month,
            Field<LocalDate> weekday) {
        boolean matches(LocalDateTime wall) {
            LocalDate date = wall.toLocalDate();
            return minute.matches.test(wall.getMinute())
                    && hour.matches.test(wall.getHour())
                    && month.matches.test(wall.getMonthValue())
                    && (day.starred() || weekday.starred()
                                    ? day.matches.and(weekday.matches)
                                    : day.matches.or(weekday.matches))
                            .test(date);
        }

        @Override
        public String toString() {
            return String.join(" ", minute.text, hour.text, day.text, month.text, weekday.text);
        }
    }

    record Start(ZoneId zone, Instant after) {}

    @Property(seed = "20270102", tries = 1_500)
    void firesAgreeWithAWalkAcrossClockChanges(
            @ForAll("dailyRules") Rule rule, @ForAll("beforeAClockChange") Start start) {
        assertAgree(rule, start, Duration.ofDays(3));
    }

    @Property(seed = "20270103", tries = 150)
    void firesAgreeWithAWalkAcrossMonths(
            @ForAll("calendarRules") Rule rule, @ForAll("beforeAClockChange") Start start) {
        assertAgree(rule, start, Duration.ofDays(70));
    }

    private static void assertAgree(Rule rule, Start start, Duration span) {
        Instant end = start.after().plus(span);
        Cron cron = new Cron(CronExpression.parse(rule.toString()), start.zone());
        List<Instant> found = Stream.iterate(
                        cron.next(start.after()),
                        next -> next.filter(end::isAfter).isPresent(),
                        next -> next.flatMap(cron::next))
                .map(Optional::orElseThrow)
                .toList();
        assertThat(found).isEqualTo(walk(rule, start, end));
    }

    private static List<Instant> walk(Rule rule, Start start, Instant end) {
        boolean fixedTimes = !rule.minute().starred() && !rule.hour().starred();
        List<Instant> fires = new ArrayList<>();
        Instant first = start.after().truncatedTo(ChronoUnit.MINUTES).minus(Duration.ofDays(1));
        LocalDateTime latestWall = LocalDateTime.ofInstant(first, start.zone());
        for (Instant at = first; at.isBefore(end); at = at.plusSeconds(60)) {
            LocalDateTime wall = LocalDateTime.ofInstant(at, start.zone());
            // Fixed times: every wall time that this minute reaches for the first time counts, skipped ones too.
            boolean due = !fixedTimes && rule.matches(wall);
            while (latestWall.isBefore(wall)) {
                latestWall = latestWall.plusMinutes(1);
                due |= fixedTimes && rule.matches(latestWall);
            }
            if (due && at.isAfter(start.after())) {
                fires.add(at);
            }
        }
        return fires;
    }

    @Provide
    Arbitrary<Start> beforeAClockChange() {
        Arbitrary<ZoneId> zones = Arbitraries.of(
                        "Australia/Lord_Howe",
                        "America/Santiago",
                        "Africa/Cairo",
                        "Europe/Berlin",
                        "America/New_York",
                        "America/Havana",
                        "Antarctica/Troll",
                        "Pacific/Chatham",
                        "Africa/Casablanca",
                        "Pacific/Apia")
                .map(ZoneId::of);
        return Combinators.combine(
                        zones,
                        Arbitraries.integers().between(0, 9_000),
                        Arbitraries.integers().between(-7_200, 100_000))
                .as((zone, days, seconds) -> {
                    Instant near = Instant.parse("2009-01-01T00:00:00Z").plus(Duration.ofDays(days));
                    ZoneOffsetTransition change = zone.getRules().nextTransition(near);
                    return new Start(zone, (change == null ? near : change.getInstant()).minusSeconds(seconds));
                });
    }

    @Provide
    Arbitrary<Rule> dailyRules() {
        Field<LocalDate> anyDay = new Field<>("*", date -> true);
        return Combinators.combine(field(0, 59), Arbitraries.oneOf(field(0, 23), range(0, 3)))
                .as((minute, hour) -> new Rule(minute, hour, anyDay, new Field<>("*", month -> true), anyDay));
    }

    @Provide
    Arbitrary<Rule> calendarRules() {
        Arbitrary<Field<LocalDate>> days = Arbitraries.oneOf(
                field(1, 31).map(field -> field.of(LocalDate::getDayOfMonth)),
                Arbitraries.just(new Field<>("L", date -> date.plusDays(1).getDayOfMonth() == 1)));
        Arbitrary<Field<LocalDate>> nth = Combinators.combine(
                        Arbitraries.of(DayOfWeek.class), Arbitraries.integers().between(0, 5))
                .as((weekday, n) -> new Field<>(
                        weekday.name().substring(0, 3) + (n == 0 ? "L" : "#" + n),
                        date -> date.getDayOfWeek() == weekday
                                && (n == 0
                                        ? date.plusWeeks(1).getMonth() != date.getMonth()
                                        : (date.getDayOfMonth() + 6) / 7 == n)));
        Arbitrary<Field<LocalDate>> weekdays = Arbitraries.oneOf(
                field(0, 6)
                        .map(field ->
                                field.of((LocalDate date) -> date.getDayOfWeek().getValue() % 7)),
                nth);
        return Combinators.combine(range(0, 59), range(0, 23), days, field(1, 12), weekdays)
                .as(Rule::new);
    }

    private static Arbitrary<Field<Integer>> field(int min, int max) {
        Arbitrary<Field<Integer>> star = Arbitraries.integers()
                .between(1, max - min)
                .map(step -> new Field<>(step == 1 ? "*" : "*/" + step, value -> (value - min) % step == 0));
        return Arbitraries.oneOf(
                star,
                range(min, max),
                Combinators.combine(range(min, max), range(min, max)).as(Field::or));
    }

    private static Arbitrary<Field<Integer>> range(int min, int max) {
        Arbitrary<Integer> values = Arbitraries.integers().between(min, max);
        return Combinators.combine(values, values, Arbitraries.integers().between(1, 3))
                .as((one, other, step) -> {
                    int from = Math.min(one, other);
                    int to = Math.max(one, other);
                    return new Field<>(
                            from == to ? String.valueOf(from) : from + "-" + to + "/" + step,
                            value -> value >= from && value <= to && (value - from) % step == 0);
                });
    }
}

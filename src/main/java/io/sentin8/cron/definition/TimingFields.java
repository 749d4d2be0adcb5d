package io.sentin8.cron.definition;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.CronExpression;
import io.sentin8.cron.timing.Interval;
import io.sentin8.cron.timing.OneShot;
import io.sentin8.cron.timing.Timetable;
import io.sentin8.cron.timing.Timing;
import io.sentin8.cron.timing.Zones;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A timetable as requests, replies and rows spell it. */
public final class TimingFields {
    public static final String TYPE = "schedule_type";
    public static final Function<String, Timing.Type> TYPES = Words.oneOf(List.of(Timing.Type.values()));

    private static final Map<Timing.Type, List<String>> OWN_FIELDS = new EnumMap<>(Map.of(
            Timing.Type.CRON, List.of("cron_expression", "timezone"),
            Timing.Type.ONE_SHOT, List.of("run_at"),
            Timing.Type.INTERVAL, List.of("interval_ms")));

    private TimingFields() {}

    public static @Nullable Timetable from(Fields fields) {
        Timing timing = timing(fields, type(fields));
        Instant startsAt = fields.text("starts_at", Formats::instant);
        Instant endsAt = fields.text("ends_at", Formats::instant);
        if (startsAt != null && endsAt != null && endsAt.isBefore(startsAt)) {
            fields.reject("ends_at", "must not be before starts_at");
        }
        return timing == null ? null : new Timetable(timing, startsAt, endsAt);
    }

    /** Left out, the type is plain from the fields that are there. */
    private static Timing.@Nullable Type type(Fields fields) {
        List<Timing.Type> implied = OWN_FIELDS.entrySet().stream()
                .filter(own -> fields.has(own.getValue().get(0)))
                .map(Map.Entry::getKey)
                .toList();
        if (!fields.has(TYPE) && implied.size() != 1) {
            fields.reject(TYPE, "is required, unless exactly one of cron_expression, run_at and interval_ms is given");
        }
        return !fields.has(TYPE) && implied.size() == 1 ? implied.get(0) : fields.text(TYPE, TYPES);
    }

    private static @Nullable Timing timing(Fields fields, Timing.@Nullable Type type) {
        if (type == null) {
            OWN_FIELDS.values().forEach(names -> names.forEach(fields::has));
            return null;
        }
        foreignTo(type)
                .forEach(name -> fields.forbid(
                        name,
                        "does not go with schedule_type " + Words.of(type) + "; send the type that it belongs to"));
        return switch (type) {
            case CRON -> {
                CronExpression expression = fields.required("cron_expression", CronExpression::parse);
                String zone = requireNonNullElse(fields.text("timezone", Zones::name), Zones.UTC.getId());
                yield expression == null ? null : new Cron(expression, zone);
            }
            case ONE_SHOT -> {
                Instant runAt = fields.required("run_at", Formats::instant);
                yield runAt == null ? null : new OneShot(runAt);
            }
            case INTERVAL -> {
                fields.require("interval_ms");
                Duration length = fields.millis("interval_ms", 1_000, Duration.ofDays(365));
                yield length == null ? null : new Interval(length);
            }
        };
    }

    /** The type that a field belongs to, unless all have it. */
    public static Optional<Timing.Type> ownerOf(String field) {
        return OWN_FIELDS.entrySet().stream()
                .filter(own -> own.getValue().contains(field))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** The fields of every other type. */
    public static Stream<String> foreignTo(Timing.Type type) {
        return OWN_FIELDS.entrySet().stream()
                .filter(own -> own.getKey() != type)
                .flatMap(own -> own.getValue().stream());
    }

    public static Timetable from(Row row) {
        Timing timing = switch (row.word(TYPE, Timing.Type.class)) {
            case CRON -> new Cron(CronExpression.parse(row.text("cron_expression")), row.text("timezone"));
            case ONE_SHOT -> new OneShot(row.instant("run_at"));
            case INTERVAL -> new Interval(row.millis("interval_ms"));
        };
        return new Timetable(timing, row.instantOrNull("starts_at"), row.instantOrNull("ends_at"));
    }

    public static JsonObject view(Timetable timetable) {
        JsonObject view = new JsonObject().put(TYPE, timetable.timing().type());
        if (timetable.timing() instanceof Cron cron) {
            view.put("cron_expression", cron.expression().text()).put("timezone", cron.zoneName());
        } else if (timetable.timing() instanceof OneShot once) {
            view.put("run_at", once.runAt());
        } else if (timetable.timing() instanceof Interval interval) {
            view.putMillis("interval_ms", interval.length());
        }
        return view.put("starts_at", timetable.startsAt()).put("ends_at", timetable.endsAt());
    }

    /** Names the field that leaves the timetable without a fire. */
    public static void rejectAsEmpty(Fields fields, Timetable timetable, Instant now) {
        Optional<Instant> unbounded = new Timetable(timetable.timing(), null, null).first(now);
        if (unbounded.isPresent()) {
            fields.reject(
                    timetable.endsAt() == null ? "starts_at" : "ends_at",
                    "leaves no future fire between starts_at and ends_at");
        } else if (timetable.timing() instanceof OneShot) {
            fields.reject(
                    "run_at",
                    "has passed, so the schedule has no future fire; it is now " + now.truncatedTo(ChronoUnit.SECONDS));
        } else {
            fields.reject("cron_expression", "has no fire in the next 50 years; check that the month has such a day");
        }
    }
}

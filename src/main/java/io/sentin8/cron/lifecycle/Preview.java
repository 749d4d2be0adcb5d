package io.sentin8.cron.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.Timetable;
import io.sentin8.cron.timing.Timing;
import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;

/** Says what timing fields mean, and when they would fire, without storing anything. */
public final class Preview {
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ISO_OFFSET_DATE_TIME;

    private final InstantSource clock;

    public Preview(InstantSource clock) {
        this.clock = clock;
    }

    public JsonObject of(Caller caller, Fields body) {
        caller.require(Role.READ);
        Timetable parsed = TimingFields.from(body);
        Instant after = requireNonNullElse(body.text("after", Formats::instant), clock.instant());
        int count = body.integer("count", 1, 1_000, 5);
        body.check();
        Timetable timetable = requireNonNull(parsed);
        Timing timing = timetable.timing();
        if (timing instanceof Cron && timing.next(after).isEmpty()) {
            TimingFields.rejectAsEmpty(body, timetable, after);
            body.refuseIfInvalid();
        }
        return fires(timetable, timetable.next(after), count);
    }

    /** Says in words when a stored schedule fires. */
    public String describe(Fields schedule) {
        return requireNonNull(TimingFields.from(schedule)).timing().description();
    }

    public JsonObject coming(Schedule schedule) {
        return fires(schedule.rules().timetable(), schedule.nextSlot().filter(slot -> schedule.pause() == null), 5);
    }

    private static JsonObject fires(Timetable timetable, Optional<Instant> first, int count) {
        Timing timing = timetable.timing();
        List<JsonObject> fires = first.stream()
                .flatMap(timetable::from)
                .limit(count)
                .map(slot -> fire(timing, slot))
                .toList();
        return new JsonObject().put("description", timing.description()).put("fires", fires);
    }

    private static JsonObject fire(Timing timing, Instant slot) {
        return new JsonObject()
                .put("at", slot)
                .put("local", LOCAL.format(slot.atZone(timing.zone())))
                .put("note", timing.note(slot).orElse(null));
    }
}

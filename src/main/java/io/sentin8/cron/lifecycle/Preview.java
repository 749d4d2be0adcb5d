package io.sentin8.cron.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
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
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what timing fields mean, and when they would fire, without storing anything. */
public final class Preview {
    /** A timing, and its next fires. */
    public record Fires(Timing timing, List<Fire> fires) {
        @JsonValue
        JsonObject view() {
            return new JsonObject().put("description", timing.description()).put("fires", fires);
        }
    }

    /** One fire: also in the schedule's zone, and with what a clock change did to it. */
    public record Fire(
            Instant at, OffsetDateTime local, @Nullable String note) {}

    private final InstantSource clock;

    public Preview(InstantSource clock) {
        this.clock = clock;
    }

    public Fires of(Caller caller, Fields body) {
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

    public Fires coming(Schedule schedule) {
        return fires(schedule.rules().timetable(), schedule.nextSlot().filter(slot -> schedule.pause() == null), 5);
    }

    private static Fires fires(Timetable timetable, Optional<Instant> first, int count) {
        Timing timing = timetable.timing();
        List<Fire> fires = first.stream()
                .flatMap(timetable::from)
                .limit(count)
                .map(slot -> fire(timing, slot))
                .toList();
        return new Fires(timing, fires);
    }

    private static Fire fire(Timing timing, Instant slot) {
        return new Fire(
                slot,
                slot.atZone(timing.zone()).toOffsetDateTime(),
                timing.note(slot).orElse(null));
    }
}

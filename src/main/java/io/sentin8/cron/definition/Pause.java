package io.sentin8.cron.definition;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a schedule is paused, and when it resumes by itself.
 *
 * @param declared whether apply set it, and nobody has touched the schedule since. Apply lifts no other pause
 */
public record Pause(@Nullable String reason, @Nullable Instant resumeAt, boolean declared) {
    private static final Function<String, ScheduleStatus> SETTABLE =
            Words.oneOf(List.of(ScheduleStatus.ACTIVE, ScheduleStatus.PAUSED));

    public static @Nullable ScheduleStatus askedStatus(Fields fields) {
        return fields.text("status", SETTABLE);
    }

    /** Null unless the fields ask for a paused schedule. */
    public static @Nullable Pause from(Fields fields) {
        if (askedStatus(fields) == ScheduleStatus.PAUSED) {
            return of(fields);
        }
        Stream.of("pause_reason", "resume_at").forEach(name -> fields.forbid(name, "goes only with status paused"));
        return null;
    }

    public static Pause of(Fields fields) {
        return new Pause(
                fields.text("pause_reason", Formats.textUpTo(1_024)),
                fields.text("resume_at", Formats::instant),
                false);
    }

    public void rejectIfOver(Fields fields, Instant now) {
        if (resumeAt != null && !resumeAt.isAfter(now)) {
            fields.reject("resume_at", "must be in the future");
        }
    }

    public static JsonObject view(@Nullable Pause pause) {
        return new JsonObject()
                .put("pause_reason", pause == null ? null : pause.reason)
                .put("resume_at", pause == null ? null : pause.resumeAt);
    }
}

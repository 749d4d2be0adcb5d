package io.sentin8.cron.fleet;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.RawJson;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.tenant.Tx;
import io.sentin8.cron.timing.Timetable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A schedule as it stood from one change to the next, out of the audit journal, which is kept for good. */
public record Version(
        Timetable timetable,
        ScheduleStatus status,
        @Nullable String pauseReason,
        Instant since,
        String actor) {
    private static final String CHANGES =
            "select actor, after from cron.audit where env = cron.env() and schedule_id = ? and action = any(?::text[]) and id ";
    private static final String FIRST_FROM = CHANGES + ">= ? order by schedule_id, id limit 1";
    private static final String LAST_BEFORE = CHANGES + "< ? order by schedule_id desc, id desc limit 1";

    private static final List<EventType> ANY = List.of(
            EventType.SCHEDULE_CREATED,
            EventType.SCHEDULE_UPDATED,
            EventType.SCHEDULE_PAUSED,
            EventType.SCHEDULE_RESUMED,
            EventType.SCHEDULE_DELETED);

    /** A slot at the very instant of a change belongs to the version before. Before its creation, the first stands. */
    public static Version at(Tx tx, UUID scheduleId, Instant instant) {
        return latest(tx, scheduleId, instant, ANY);
    }

    /** The change that began the last pause before the instant. */
    public static Optional<Version> pausing(Tx tx, UUID scheduleId, Instant instant) {
        return Optional.of(
                        latest(tx, scheduleId, instant, List.of(EventType.SCHEDULE_CREATED, EventType.SCHEDULE_PAUSED)))
                .filter(version -> version.status == ScheduleStatus.PAUSED);
    }

    /** An entry is written a moment after its change takes effect, so the first one past the instant may count too. */
    private static Version latest(Tx tx, UUID scheduleId, Instant instant, List<EventType> changes) {
        SqlArray actions = SqlArray.texts(changes.stream().map(EventType::label).toList());
        Optional<Version> next = tx.sql().first(FIRST_FROM, Version::from, scheduleId, actions, Ids.lowest(instant));
        return next.filter(version -> version.since.isBefore(instant))
                .or(() -> tx.sql().first(LAST_BEFORE, Version::from, scheduleId, actions, Ids.lowest(instant)))
                .or(() -> next)
                .orElseThrow();
    }

    private static Version from(Row row) {
        Fields fields = Fields.ofForm(JsonInput.answer(new RawJson(row.text("after"))));
        return new Version(
                requireNonNull(TimingFields.from(fields)),
                requireNonNull(fields.text("status", word -> Words.stored(ScheduleStatus.class, word))),
                fields.text("pause_reason", text -> text),
                requireNonNull(fields.text("updated_at", Instant::parse)),
                row.text("actor"));
    }
}

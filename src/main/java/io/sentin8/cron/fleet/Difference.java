package io.sentin8.cron.fleet;

import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.schedule.Schedule;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an apply did, or would do. */
final class Difference {
    private static final int FIRES_SHOWN = 3;

    /** Old values come from the database, so a small request could otherwise ask for a reply of any size. */
    private static final int OLD_CHARACTERS_SHOWN = 1 << 20;

    private static final int ALWAYS_SHOWN = 64;

    private enum Action {
        CREATED,
        UPDATED,
        DELETED,
        UNCHANGED
    }

    private final Map<Action, List<String>> names = new EnumMap<>(Action.class);
    private final List<String> keptPaused = new ArrayList<>();
    private final List<JsonObject> changes = new ArrayList<>();

    private long oldCharacters;

    /** There is nothing before a new schedule. */
    void add(@Nullable Schedule before, Schedule after) {
        Action action = before == null
                ? Action.CREATED
                : after.status() == ScheduleStatus.DELETED
                        ? Action.DELETED
                        : before.version() == after.version() ? Action.UNCHANGED : Action.UPDATED;
        String name = after.definition().name();
        names.computeIfAbsent(action, first -> new ArrayList<>()).add(name);
        if (after.pause() != null && !after.pause().declared()) {
            keptPaused.add(name);
        }
        if (action != Action.UNCHANGED) {
            changes.add(new JsonObject()
                    .put("name", name)
                    .put("action", action)
                    .put("fields", action == Action.DELETED ? List.of() : fields(before, after))
                    .put("old_next_fires", before == null ? List.of() : nextFires(before))
                    .put("next_fires", nextFires(after)));
        }
    }

    private List<JsonObject> fields(@Nullable Schedule before, Schedule after) {
        Map<String, @Nullable Object> old = before == null ? Map.of() : shown(before);
        Map<String, @Nullable Object> now = shown(after);
        boolean otherPayload = before != null
                && !before.definition().payload().equals(after.definition().payload());
        return Stream.concat(old.keySet().stream(), now.keySet().stream())
                .distinct()
                .filter(field ->
                        !Objects.equals(old.get(field), now.get(field)) || (otherPayload && field.equals("payload")))
                .map(field -> new JsonObject()
                        .put("field", field)
                        .put("old", withinBudget(old.get(field)))
                        .put("new", now.get(field)))
                .toList();
    }

    private @Nullable Object withinBudget(@Nullable Object old) {
        int length = Json.text(old).length();
        if (length <= ALWAYS_SHOWN) {
            return old;
        }
        oldCharacters += length;
        return oldCharacters > OLD_CHARACTERS_SHOWN ? "(" + length + " characters)" : old;
    }

    /** A thousand large payloads would not fit in a reply. */
    private static Map<String, @Nullable Object> shown(Schedule schedule) {
        JsonObject view =
                schedule.definition().view().put("status", schedule.status()).putAll(Pause.view(schedule.pause()));
        int bytes = schedule.definition().payload().bytes();
        return JsonInput.answer(
                bytes > PayloadRef.MOST_SHOWN / 4 ? view.put("payload", "(" + bytes + " bytes)") : view);
    }

    private static List<Instant> nextFires(Schedule schedule) {
        return schedule.nextSlot().filter(slot -> schedule.pause() == null).stream()
                .flatMap(schedule.rules().timetable()::from)
                .limit(FIRES_SHOWN)
                .toList();
    }

    JsonObject view(boolean dryRun) {
        JsonObject view = new JsonObject().put("dry_run", dryRun);
        Stream.of(Action.values()).forEach(action -> view.put(Words.of(action), names.getOrDefault(action, List.of())));
        return view.put("kept_paused", keptPaused).put("changes", changes);
    }
}

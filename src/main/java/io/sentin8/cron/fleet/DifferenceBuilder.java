package io.sentin8.cron.fleet;

import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.fleet.Difference.Action;
import io.sentin8.cron.json.Change;
import io.sentin8.cron.json.Digest;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonInput;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.PlanToken;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Difference} of an apply, schedule by schedule. */
final class DifferenceBuilder {
    private static final int FIRES_SHOWN = 3;

    /** Old values come from the database, so a small request could otherwise ask for a reply of any size. */
    private static final int OLD_CHARACTERS_SHOWN = 1 << 20;

    private static final int ALWAYS_SHOWN = 64;

    private static final int LARGEST_PAYLOAD_SHOWN = PayloadRef.MOST_SHOWN / 4;
    private static final int EXCERPT = 120;

    private final Environment environment;

    /** All that a token stands for: of each schedule that changes, the version that was there and what it becomes. */
    private final Map<String, String> digests = new TreeMap<>();

    private final Map<Action, List<String>> names = new EnumMap<>(Action.class);
    private final List<String> keptPaused = new ArrayList<>();
    private final List<Difference.OfSchedule> changes = new ArrayList<>();

    private long oldCharacters;

    DifferenceBuilder(Environment environment) {
        this.environment = environment;
    }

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
            changes.add(new Difference.OfSchedule(
                    name,
                    action,
                    action == Action.DELETED ? List.of() : fields(before, after),
                    before == null ? List.of() : nextFires(before),
                    nextFires(after)));
            digests.put(
                    name,
                    Digest.of(List.of(
                            action, before == null ? "" : before.id() + " " + before.version(), wanted(after))));
        }
    }

    private List<Difference.OfField> fields(@Nullable Schedule before, Schedule after) {
        Map<String, @Nullable Object> old = before == null ? Map.of() : shown(before);
        Map<String, @Nullable Object> now = shown(after);
        boolean otherPayload = before != null
                && !before.definition().payload().equals(after.definition().payload());
        return Stream.concat(old.keySet().stream(), now.keySet().stream())
                .distinct()
                .filter(field ->
                        !Objects.equals(old.get(field), now.get(field)) || (otherPayload && field.equals("payload")))
                .map(field -> new Difference.OfField(
                        field,
                        withinBudget(old.get(field)),
                        now.get(field),
                        before != null && field.equals("payload")
                                ? excerpt(
                                        before.definition().payload(),
                                        after.definition().payload())
                                : null))
                .toList();
    }

    private static @Nullable Change excerpt(Payload before, Payload after) {
        return Math.max(before.bytes(), after.bytes()) > LARGEST_PAYLOAD_SHOWN
                ? Change.ofTexts("payload", before.text(), after.text(), EXCERPT)
                : null;
    }

    private static JsonObject wanted(Schedule schedule) {
        return schedule.definition().view().put("status", schedule.status()).putAll(Pause.view(schedule.pause()));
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
        JsonObject view = wanted(schedule);
        int bytes = schedule.definition().payload().bytes();
        return JsonInput.answer(bytes > LARGEST_PAYLOAD_SHOWN ? view.put("payload", "(" + bytes + " bytes)") : view);
    }

    private static List<Instant> nextFires(Schedule schedule) {
        return schedule.nextSlot().filter(slot -> schedule.pause() == null).stream()
                .flatMap(schedule.rules().timetable()::from)
                .limit(FIRES_SHOWN)
                .toList();
    }

    PlanToken token() {
        return PlanToken.of(environment, "apply", digests);
    }

    Difference build(boolean dryRun) {
        return new Difference(
                dryRun,
                names(Action.CREATED),
                names(Action.UPDATED),
                names(Action.DELETED),
                names(Action.UNCHANGED),
                keptPaused,
                changes,
                dryRun ? token() : null);
    }

    private List<String> names(Action action) {
        return names.getOrDefault(action, List.of());
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does what a button asks for on all that matches the filters in the page's address. The same calls make the dry runs. */
@RequestScoped
public class BulkActions {

    private static final List<String> LETTER_FILTERS =
            List.of("target", "reason", "schedule_id", "from", "to", "latest_only", "rate_per_second");

    @Inject
    PageRequest pageRequest;

    @Inject
    BulkPause schedules;

    @Inject
    LetterTasks tasks;

    @Inject
    Backfill backfill;

    /** Answers what became of it. */
    String perform(String deed) {
        return switch (deed) {
            case "pause-all" -> "Paused " + Wording.counted(count(pause(false)), "schedule") + ".";
            case "resume-all" -> "Resumed " + Wording.counted(count(resume(false)), "schedule") + ".";
            case "backfill-all" -> "Backfilled " + Wording.counted(count(backfill(false)), "slot") + ".";
            case "republish-all" ->
                "Began to republish " + Wording.counted(count(letters(LetterAction.REPUBLISH, false)), "dead letter")
                        + ".";
            case "discard-all" ->
                "Began to discard " + Wording.counted(count(letters(LetterAction.DISCARD, false)), "dead letter") + ".";
            default -> throw Problem.invalid("deed", "is not one that the console has");
        };
    }

    private static long count(Map<String, @Nullable Object> answer) {
        return Long.parseLong(String.valueOf(answer.get("count")));
    }

    Map<String, @Nullable Object> pause(boolean dryRun) {
        Map<String, Object> fields = filters(ScheduleFilter.FIELDS, dryRun);
        if (!pageRequest.parameter("note").isEmpty()) {
            fields.put("pause_reason", pageRequest.parameter("note"));
        }
        return Shown.of(schedules.pause(pageRequest.access(), Fields.ofForm(fields)));
    }

    Map<String, @Nullable Object> resume(boolean dryRun) {
        Map<String, Object> fields = filters(ScheduleFilter.FIELDS, dryRun);
        fields.putAll(pageRequest.given(List.of("pause_reason")));
        return Shown.of(schedules.resume(pageRequest.access(), Fields.ofForm(fields)));
    }

    Map<String, @Nullable Object> backfill(boolean dryRun) {
        return Shown.of(backfill.run(
                pageRequest.access(), pageRequest.id(), Fields.ofForm(fields(List.of("from", "to"), dryRun))));
    }

    /** A group's button names it by its reason, the time of its newest letter, and its target. */
    Map<String, @Nullable Object> letters(LetterAction action, boolean dryRun) {
        String[] group = pageRequest.parameter("group").split(" ", 3);
        Map<String, Object> fields = dryRun || group.length < 2
                ? filters(LETTER_FILTERS, dryRun)
                : Map.of(
                        "reason",
                        group[0],
                        "to",
                        group[1],
                        "target",
                        group.length > 2 ? group[2] : LetterTasks.NO_TARGET);
        return Shown.of(
                tasks.start(pageRequest.access(), action, Fields.ofForm(fields)).value());
    }

    private Map<String, Object> filters(List<String> names, boolean dryRun) {
        Map<String, Object> fields = fields(names, dryRun);
        fields.putAll(pageRequest.given(List.of("all")));
        return fields;
    }

    private Map<String, Object> fields(List<String> names, boolean dryRun) {
        Map<String, Object> fields = pageRequest.given(names);
        fields.put("dry_run", dryRun);
        return fields;
    }
}

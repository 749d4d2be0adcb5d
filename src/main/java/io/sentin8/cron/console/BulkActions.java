package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterFilter;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Plan;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Acts on all that matches the filters in the page's address: first as a dry run, and then only with that run's token. */
@RequestScoped
public class BulkActions {
    /** In an address, it takes in the whole environment. */
    static final String ALL = "all";

    private static final Map<String, String> DRY_RUN = Map.of(Plan.DRY_RUN, "true");

    private enum Action {
        PAUSE_ALL,
        RESUME_ALL,
        BACKFILL_ALL,
        REPUBLISH_ALL,
        DISCARD_ALL
    }

    @Inject
    PageRequest pageRequest;

    @Inject
    BulkPause schedules;

    @Inject
    LetterTasks tasks;

    @Inject
    Backfill backfill;

    @Inject
    Catalogue catalogue;

    BulkPause.Result wouldPause() {
        return schedules.pause(pageRequest.access(), filtersOrAll(ScheduleFilter.FILTERS, DRY_RUN));
    }

    BulkPause.Result wouldResume() {
        return schedules.resume(pageRequest.access(), filtersOrAll(ScheduleFilter.FILTERS, DRY_RUN));
    }

    Backfill.Result wouldBackfill() {
        return backfill.run(pageRequest.access(), pageRequest.id(), fields(Backfill.FILTERS, DRY_RUN));
    }

    LetterTasks.DryRun wouldTake() {
        return (LetterTasks.DryRun)
                tasks.start(pageRequest.access(), LetterAction.DISCARD, filtersOrAll(LetterTasks.FILTERS, DRY_RUN));
    }

    void perform(String name) {
        Map<String, String> confirmed = new HashMap<>(Map.of(Plan.TOKEN, pageRequest.posted(Plan.TOKEN)));
        try {
            switch (Fields.parse("command", name, Words.oneOf(List.of(Action.values())))) {
                case PAUSE_ALL -> pause(confirmed);
                case RESUME_ALL ->
                    pageRequest.finish(
                            tally(
                                    "Resumed",
                                    schedules.resume(
                                            pageRequest.access(), filtersOrAll(ScheduleFilter.FILTERS, confirmed))),
                            pageRequest.getAddress());
                case BACKFILL_ALL -> backfill(confirmed);
                case REPUBLISH_ALL -> startTask(LetterAction.REPUBLISH, confirmed);
                case DISCARD_ALL -> startTask(LetterAction.DISCARD, confirmed);
            }
        } catch (Problem refused) {
            throw Plan.changed(refused).isPresent()
                    ? Problem.conflict(
                            "What this takes in has changed since it was shown, so nothing was done. Here it is as it is now.")
                    : refused;
        }
    }

    private void pause(Map<String, String> confirmed) {
        String reason = reasonOfItsOwn(pageRequest.posted("note"));
        confirmed.put(ScheduleFilter.PAUSE_REASON, reason);
        pageRequest.finish(
                tally("Paused", schedules.pause(pageRequest.access(), filtersOrAll(ScheduleFilter.FILTERS, confirmed))),
                pageRequest
                        .getAddress()
                        .with(ScheduleFilter.STATUS, "")
                        .with(ScheduleFilter.LIVE_AT, "")
                        .with(ALL, "")
                        .with(ScheduleFilter.PAUSE_REASON, reason));
    }

    /** No earlier pause has it, so the resume that is offered next lifts this pause and no other. */
    private String reasonOfItsOwn(String note) {
        boolean unused = !note.isEmpty()
                && catalogue
                        .list(
                                pageRequest.access(),
                                Fields.ofForm(Map.of(ScheduleFilter.PAUSE_REASON, note, "limit", "1")))
                        .items()
                        .isEmpty();
        return unused
                ? note
                : (note.isEmpty() ? "In bulk" : note) + ", by " + pageRequest.getUser() + " at "
                        + pageRequest.getNow().truncatedTo(ChronoUnit.MILLIS);
    }

    private static Notice tally(String verb, BulkPause.Result result) {
        return new Notice(
                result.passedOver() == 0,
                verb + " " + Wording.counted(result.count(), "schedule") + "."
                        + (result.passedOver() == 0
                                ? ""
                                : " Left " + result.passedOver() + " alone, which someone changed meanwhile."));
    }

    private void backfill(Map<String, String> confirmed) {
        Backfill.Result result =
                backfill.run(pageRequest.access(), pageRequest.id(), fields(Backfill.FILTERS, confirmed));
        pageRequest.finish(
                new Notice(true, "Backfilled " + Wording.counted(result.count(), "slot") + "."),
                pageRequest.getAddress());
    }

    /** A group's button adds its reason and its target to the page's filters. */
    private void startTask(LetterAction action, Map<String, String> confirmed) {
        String[] group = pageRequest.posted("group").split(" ", 2);
        if (!group[0].isEmpty()) {
            confirmed.putAll(
                    Map.of("reason", group[0], "target", group.length > 1 ? group[1] : LetterFilter.NO_TARGET));
        }
        long count = tasks.start(
                        pageRequest.access(),
                        action,
                        filtersOrAll(group[0].isEmpty() ? LetterTasks.FILTERS : LetterFilter.FILTERS, confirmed))
                .count();
        pageRequest.finish(
                new Notice(true, "Began to " + Words.of(action) + " " + Wording.counted(count, "dead letter") + "."),
                pageRequest.to("tasks"));
    }

    private Fields fields(List<Filter> filters, Map<String, String> more) {
        Map<String, String> fields = pageRequest.given(filters);
        fields.putAll(more);
        return Fields.ofForm(fields);
    }

    /** For an action that takes the whole environment only if it is told to. */
    private Fields filtersOrAll(List<Filter> filters, Map<String, String> more) {
        Map<String, String> fields = new HashMap<>(more);
        fields.put(ALL, String.valueOf(pageRequest.getAddress().get(ALL).equals("true")));
        return fields(filters, fields);
    }
}

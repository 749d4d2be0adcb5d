package io.sentin8.cron.cli;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.tenant.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

@Command(name = "schedules", description = "Lists schedules, or acts on them.")
public final class SchedulesCommand implements Runnable {
    private static final String SCHEDULE = "A name or an id.";

    @Mixin
    Remote remote;

    @Option(
            names = "--sort",
            scope = ScopeType.INHERIT,
            paramLabel = "ORDER",
            description = "name, name_desc, newest or next_run_at.")
    @Nullable
    String sort;

    @Option(
            names = "--limit",
            scope = ScopeType.INHERIT,
            paramLabel = "N",
            description = "Lists at most so many. Default: all.")
    @Nullable
    Integer limit;

    private final FilterOptions filter = new FilterOptions();

    @Spec
    void declare(CommandSpec command) {
        filter.declare(command, ScheduleFilter.FILTERS);
    }

    @Override
    @Command(name = "list", description = "Lists schedules.")
    public void run() {
        remote.list(
                "schedules",
                filter.arguments(remote).with("sort", sort),
                requireNonNullElse(limit, 0),
                Table.SCHEDULES);
    }

    @Command(name = "get", description = "Shows a schedule.")
    void get(@Parameters(paramLabel = "SCHEDULE", description = SCHEDULE) String schedule) {
        remote.show(remote.api().get(path(schedule)));
    }

    @Command(name = "pause", description = "Pauses a schedule, or all that the filters match.")
    void pause(
            @Parameters(arity = "0..1", paramLabel = "SCHEDULE", description = SCHEDULE) @Nullable String schedule,
            @Option(names = "--reason", paramLabel = "TEXT", description = "Why.") @Nullable String reason,
            @Option(names = "--until", paramLabel = "INSTANT", description = "When it resumes by itself.") @Nullable
                    String until,
            @Mixin Reach reach) {
        if (filter.has(ScheduleFilter.PAUSE_REASON)) {
            throw new Stop(
                    Exit.USAGE,
                    "--pause-reason is a filter for schedules that are paused already; to say why, give --reason");
        }
        change(
                schedule,
                reach,
                "pause",
                "paused",
                new Arguments().with("pause_reason", reason).with("resume_at", until));
    }

    @Command(name = "resume", description = "Resumes a schedule, or all that the filters match.")
    void resume(
            @Parameters(arity = "0..1", paramLabel = "SCHEDULE", description = SCHEDULE) @Nullable String schedule,
            @Mixin Reach reach) {
        change(schedule, reach, "resume", "active", new Arguments());
    }

    private void change(@Nullable String schedule, Reach reach, String verb, String status, Arguments body) {
        Reach.refuseLimit(limit);
        reach.check(schedule, filter.arguments(remote));
        if (schedule != null) {
            Answer changed = remote.api()
                    .send("PATCH", path(schedule), body.with("status", status).values());
            remote.show(changed, Table.SCHEDULES.lines(List.of(changed)));
            return;
        }
        reach.plan.send(
                remote,
                fields -> remote.api().send("POST", "schedules/" + verb, filter.arguments(remote), fields.values()),
                reach.addTo(body),
                answer -> counted(
                        answer.has(Plan.TOKEN) ? "Schedules to " + verb : "Schedules " + verb + "d", answer, "names"));
    }

    @Command(name = "run", description = "Runs a schedule now.")
    void runNow(@Parameters(paramLabel = "SCHEDULE", description = SCHEDULE) String schedule) {
        Answer job = remote.api().post(path(schedule) + "/run");
        remote.show(job, Table.JOBS.lines(List.of(job)));
    }

    @Command(name = "delete", description = "Deletes a schedule, and cancels its waiting jobs.")
    void delete(@Parameters(paramLabel = "SCHEDULE", description = SCHEDULE) String schedule) {
        remote.show(remote.api().delete(path(schedule)), List.of("Deleted " + schedule));
    }

    @Command(name = "backfill", description = "Runs the slots that were skipped between two instants.")
    void backfill(
            @Parameters(paramLabel = "SCHEDULE", description = SCHEDULE) String schedule,
            @Option(names = "--from", required = true, paramLabel = "INSTANT", description = "The start.") String from,
            @Option(names = "--to", required = true, paramLabel = "INSTANT", description = "The end.") String to,
            @Mixin PlanOptions plan) {
        plan.send(
                remote,
                fields -> remote.api().send("POST", path(schedule) + "/backfill", fields.values()),
                new Arguments().with("from", from).with("to", to),
                answer -> counted(answer.has(Plan.TOKEN) ? "Slots to backfill" : "Slots backfilled", answer, "slots"));
    }

    private String path(String schedule) {
        new Reach().check(schedule, filter.arguments(remote));
        return "schedules/" + remote.scheduleId(schedule);
    }

    private static List<String> counted(String what, Answer answer, String list) {
        List<Answer> items = answer.get(list).items();
        List<String> lines = new ArrayList<>(List.of(what + ": " + answer.text("count")));
        items.forEach(item -> lines.add("  " + item.text()));
        long more = Long.parseLong(answer.text("count")) - items.size();
        if (more > 0) {
            lines.add("  and " + more + " more");
        }
        answer.get("pause_reasons")
                .items()
                .forEach(
                        same -> lines.add("Paused for " + JsonText.of(same.get("reason")) + ": " + same.text("count")));
        if (answer.has("passed_over") && !answer.text("passed_over").equals("0")) {
            lines.add("Left alone, since someone changed them meanwhile: " + answer.text("passed_over"));
        }
        return lines;
    }
}

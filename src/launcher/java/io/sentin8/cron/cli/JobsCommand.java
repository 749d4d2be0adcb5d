package io.sentin8.cron.cli;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(name = "jobs", description = "Lists jobs, newest first, or acts on one.")
public final class JobsCommand implements Runnable {
    @Mixin
    Remote remote;

    @Option(
            names = "--schedule",
            scope = ScopeType.INHERIT,
            paramLabel = "SCHEDULE",
            description = "Filter: a name or an id.")
    @Nullable
    String schedule;

    @Option(
            names = "--status",
            scope = ScopeType.INHERIT,
            paramLabel = "STATUS",
            description = "Filter: such as pending, failed or skipped.")
    @Nullable
    String status;

    @Option(
            names = "--from",
            scope = ScopeType.INHERIT,
            paramLabel = "INSTANT",
            description = "Filter: the earliest slot.")
    @Nullable
    String from;

    @Option(names = "--to", scope = ScopeType.INHERIT, paramLabel = "INSTANT", description = "Filter: the latest slot.")
    @Nullable
    String to;

    @Option(
            names = "--limit",
            scope = ScopeType.INHERIT,
            paramLabel = "N",
            description = "Lists at most so many; 0 is all. Default: 50.")
    int limit = 50;

    @Override
    @Command(name = "list", description = "Lists jobs, newest first.")
    public void run() {
        Arguments filters = new Arguments()
                .with("schedule_id", schedule == null ? null : remote.scheduleId(schedule))
                .with("status", status)
                .with("from", from)
                .with("to", to);
        remote.list("jobs", filters, limit, Table.JOBS);
    }

    @Command(name = "get", description = "Shows a job and its attempts.")
    void get(@Parameters(paramLabel = "ID") UUID id) {
        remote.show(remote.api().get("jobs/" + id));
    }

    @Command(name = "retry", description = "Makes a fresh job from a failed one.")
    void retry(@Parameters(paramLabel = "ID") UUID id) {
        remote.show(remote.api().post("jobs/" + id + "/retry"));
    }

    @Command(name = "cancel", description = "Cancels a job. An attempt that is under way ends first.")
    void cancel(@Parameters(paramLabel = "ID") UUID id) {
        remote.show(remote.api().post("jobs/" + id + "/cancel"));
    }
}

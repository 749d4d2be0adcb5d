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

    @Mixin
    ListOptions options;

    @Option(
            names = "--status",
            scope = ScopeType.INHERIT,
            paramLabel = "STATUS",
            description = "Filter: such as pending, failed or skipped.")
    @Nullable
    String status;

    @Override
    @Command(name = "list", description = "Lists jobs, newest first.")
    public void run() {
        remote.list("jobs", options.filters(remote).with("status", status), options.most(), Table.JOBS);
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

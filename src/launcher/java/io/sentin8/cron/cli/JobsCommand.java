package io.sentin8.cron.cli;

import io.sentin8.cron.job.History;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "jobs", description = "Lists jobs, newest first, or acts on one.")
public final class JobsCommand implements Runnable {
    @Mixin
    Remote remote;

    @Mixin
    Limit limit;

    private final FilterOptions filter = new FilterOptions();

    @Spec
    void declare(CommandSpec command) {
        filter.declare(command, History.FILTERS);
    }

    @Override
    @Command(name = "list", description = "Lists jobs, newest first.")
    public void run() {
        remote.list("jobs", filter.arguments(remote), limit.most(), Table.JOBS);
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

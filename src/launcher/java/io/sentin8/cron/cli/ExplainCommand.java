package io.sentin8.cron.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Says whether a schedule ran at some time, and if not, why.")
public final class ExplainCommand implements Runnable {
    @Mixin
    Remote remote;

    @Parameters(paramLabel = "SCHEDULE", description = "A name or an id.")
    String schedule;

    @Option(names = "--at", required = true, paramLabel = "INSTANT", description = "Such as 2030-01-31T09:00:00Z.")
    String at;

    @Option(names = "--timezone", paramLabel = "ZONE", description = "Words the times in this zone. Default: UTC.")
    @Nullable
    String zone;

    @Override
    public void run() {
        Answer answer = remote.api()
                .send(
                        "GET",
                        "schedules/" + remote.scheduleId(schedule) + "/explain",
                        new Arguments().with("at", at).with("timezone", zone),
                        null);
        List<String> lines = new ArrayList<>(List.of(answer.text("outcome") + ": " + answer.text("explanation")));
        if (answer.has("blocking_job")) {
            lines.add("In the way: the job " + answer.get("blocking_job").text("id"));
        }
        if (answer.has("job")) {
            lines.add("");
            lines.addAll(Table.details(answer.get("job")));
        }
        remote.show(answer, lines);
    }
}

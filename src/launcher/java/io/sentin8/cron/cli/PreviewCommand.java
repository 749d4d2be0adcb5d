package io.sentin8.cron.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "preview", description = "Says what a cron expression or an interval means, and when it fires.")
public final class PreviewCommand implements Runnable {
    @Mixin
    Remote remote;

    @Parameters(arity = "0..1", paramLabel = "EXPRESSION", description = "In quotes: '30 2 * * *'.")
    @Nullable
    String expression;

    @Option(names = "--interval-ms", paramLabel = "N", description = "An interval, in place of an expression.")
    @Nullable
    Long interval;

    @Option(names = "--timezone", paramLabel = "ZONE", description = "Default: UTC.")
    @Nullable
    String zone;

    @Option(names = "--after", paramLabel = "INSTANT", description = "Default: now.")
    @Nullable
    String after;

    @Option(names = "--count", paramLabel = "N", description = "How many fires. Default: 5.")
    @Nullable
    Integer count;

    @Override
    public void run() {
        if ((expression == null) == (interval == null)) {
            throw new Stop(Exit.USAGE, "give either an expression or --interval-ms");
        }
        Arguments body = new Arguments()
                .with("cron_expression", expression)
                .with("interval_ms", interval)
                .with("timezone", zone)
                .with("after", after)
                .with("count", count);
        Answer answer = remote.apiWithoutEnvironment().send("POST", "preview", body.values());
        List<String> lines = new ArrayList<>(List.of(answer.text("description")));
        lines.addAll(Table.FIRES.lines(answer.get("fires").items()));
        remote.show(answer, lines);
    }
}

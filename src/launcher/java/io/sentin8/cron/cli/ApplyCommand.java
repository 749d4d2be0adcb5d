package io.sentin8.cron.cli;

import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "apply", description = "Makes the schedules under a name prefix match a YAML or JSON file.")
public final class ApplyCommand implements Callable<Integer> {
    @Mixin
    Remote remote;

    @Parameters(paramLabel = "FILE", description = "The file, or - for standard input.")
    String file;

    @Option(names = "--dry-run", description = "Shows the difference, and changes nothing.")
    boolean dryRun;

    @Option(names = "--prune", description = "Deletes the schedules under the prefix that the file lacks.")
    boolean prune;

    @Option(names = "--force", description = "Prunes even all of them, or more than 10.")
    boolean force;

    @Option(names = "--exit-code", description = "Exits with 6 if there is a difference.")
    boolean exitCode;

    @Override
    public Integer call() {
        ApplyFile wanted = new ApplyFile(Input.read(file));
        Map<String, Object> body = Map.of(
                "prefix",
                wanted.prefix(),
                "schedules",
                wanted.schedules(),
                "prune",
                wanted.prune() || prune,
                "dry_run",
                dryRun,
                "force",
                force);
        Answer answer;
        try {
            answer = remote.api().send("POST", "apply", body);
        } catch (Stop refusal) {
            throw wanted.located(refusal);
        }
        Difference difference = new Difference(answer);
        remote.show(answer, difference.lines());
        return exitCode && difference.exists() ? Exit.DIFFERENT.status() : 0;
    }
}

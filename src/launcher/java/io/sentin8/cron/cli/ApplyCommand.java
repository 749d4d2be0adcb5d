package io.sentin8.cron.cli;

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

    @Mixin
    PlanOptions plan;

    @Option(names = "--prune", description = "Deletes the schedules under the prefix that the file lacks.")
    boolean prune;

    @Option(names = "--force", description = "Prunes even all of them, or more than 10.")
    boolean force;

    @Option(names = "--exit-code", description = "Exits with 6 if there is a difference.")
    boolean exitCode;

    @Override
    public Integer call() {
        ApplyFile wanted = new ApplyFile(Input.read(file));
        Arguments body = new Arguments()
                .with("prefix", wanted.prefix())
                .with("schedules", wanted.schedules())
                .with("prune", wanted.prune() || prune)
                .with("force", force);
        Answer answer;
        try {
            answer = plan.send(
                    remote,
                    fields -> remote.api().send("POST", "apply", fields.values()),
                    body,
                    found -> new Difference(found).lines());
        } catch (Stop refusal) {
            throw wanted.located(refusal);
        }

        return exitCode && new Difference(answer).exists() ? Exit.DIFFERENT.status() : 0;
    }
}

package io.sentin8.cron.cli;

import io.sentin8.cron.tenant.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Has an action only show what it would do, or do only what was shown. */
final class PlanOptions {
    @Option(names = "--dry-run", description = "Shows what would be done and a plan token, and does nothing.")
    boolean dryRun;

    @Option(
            names = "--plan-token",
            paramLabel = "TOKEN",
            description = "Does exactly what that dry run showed, or else nothing.")
    @Nullable
    String token;

    boolean isGiven() {
        return dryRun || token != null;
    }

    /** Sends the action, and shows its answer. If that is no longer what was confirmed, it shows what it is now. */
    Answer send(
            Remote remote,
            Function<Arguments, Answer> action,
            Arguments body,
            Function<Answer, List<String>> forPeople) {
        try {
            Answer answer = action.apply(body.with(Plan.DRY_RUN, dryRun).with(Plan.TOKEN, token));
            show(remote, answer, forPeople);
            return answer;
        } catch (Stop refusal) {
            refusal.plan().ifPresent(now -> show(remote, now, forPeople));
            throw refusal;
        }
    }

    private static void show(Remote remote, Answer answer, Function<Answer, List<String>> forPeople) {
        List<String> lines = new ArrayList<>(forPeople.apply(answer));
        if (answer.has(Plan.TOKEN)) {
            lines.add("To do exactly this: --plan-token " + answer.text(Plan.TOKEN));
        }
        remote.show(answer, lines);
    }
}

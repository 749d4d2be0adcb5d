package io.sentin8.cron.cli;

import io.sentin8.cron.problem.InvalidValue;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whether an action is for one thing or for many. It never falls on everything because an argument was forgotten. */
final class Reach {
    @Option(names = "--all", description = "Acts on everything in the environment.")
    boolean all;

    @Mixin
    PlanOptions plan = new PlanOptions();

    /** A limit that was passed over would let an action fall on more than its user meant. */
    static void refuseLimit(@Nullable Integer limit) {
        if (limit != null) {
            throw new Stop(Exit.USAGE, "--limit is for lists; an action takes all that its filters match");
        }
    }

    /** What the service is told of it. */
    Arguments addTo(Arguments body) {
        return body.with("all", all ? true : null);
    }

    void check(@Nullable String one, Arguments filters) {
        boolean many = all || !filters.values().isEmpty();
        if (one != null && (many || plan.isGiven())) {
            throw new Stop(
                    Exit.USAGE,
                    "filters, --all, --dry-run and --plan-token are for acting on many; leave them out, or leave out "
                            + InvalidValue.quote(one));
        }
        if (one == null && !many) {
            throw new Stop(Exit.USAGE, "say which: name one, give a filter, or give --all");
        }
        // As from a shell variable that was never set.
        if (filters.values().values().stream()
                .anyMatch(value -> value.toString().isBlank())) {
            throw new Stop(Exit.USAGE, "a filter is empty; to act on everything, give --all");
        }
    }
}

package io.sentin8.cron.cli;

import io.sentin8.cron.deadletter.LetterFilter;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "dlq", description = "Lists dead letters, newest first, or acts on them.")
public final class DlqCommand implements Runnable {
    @Mixin
    Remote remote;

    @Mixin
    Limit limit;

    private final FilterOptions filter = new FilterOptions();

    /** What only an action on many takes. */
    static final class Bulk {
        @Mixin
        Reach reach;

        @Option(names = "--latest-only", description = "Takes only each schedule's latest.")
        @Nullable
        Boolean latestOnly;

        @Option(names = "--rate", paramLabel = "N", description = "At most so many a second.")
        @Nullable
        BigDecimal rate;
    }

    @Spec
    void declare(CommandSpec command) {
        filter.declare(command, LetterFilter.FILTERS);
    }

    @Override
    @Command(name = "list", description = "Lists dead letters, newest first.")
    public void run() {
        remote.list("dlq", filter.arguments(remote), limit.most(), Table.DEAD_LETTERS);
    }

    @Command(
            name = "republish",
            description = "Makes a fresh job from a dead letter, or from all that the filters match.")
    void republish(@Parameters(arity = "0..1", paramLabel = "ID") @Nullable UUID id, @Mixin Bulk bulk) {
        Arguments body = checked(id, bulk);
        if (id == null) {
            start("republish", body, bulk);
        } else {
            remote.show(remote.api().post("dlq/" + id + "/republish"));
        }
    }

    @Command(name = "discard", description = "Drops a dead letter, or all that the filters match.")
    void discard(@Parameters(arity = "0..1", paramLabel = "ID") @Nullable UUID id, @Mixin Bulk bulk) {
        Arguments body = checked(id, bulk);
        if (id == null) {
            start("discard", body, bulk);
        } else {
            remote.show(remote.api().delete("dlq/" + id), List.of("Discarded " + id));
        }
    }

    @Command(name = "tasks", description = "Lists the actions on many dead letters, or stops one.")
    void tasks(@Option(names = "--stop", paramLabel = "ID", description = "Stops this task.") @Nullable UUID stop) {
        if (stop == null) {
            remote.list("dlq/tasks", new Arguments(), limit.most(), Table.TASKS);
        } else {
            remote.show(remote.api().delete("dlq/tasks/" + stop), List.of("Stopped " + stop));
        }
    }

    private Arguments checked(@Nullable UUID id, Bulk bulk) {
        Reach.refuseLimit(limit.given);
        Arguments filters = filter.arguments(remote);
        bulk.reach.check(id == null ? null : id.toString(), filters);
        return bulk.reach.addTo(filters).with("latest_only", bulk.latestOnly).with("rate_per_second", bulk.rate);
    }

    private void start(String action, Arguments body, Bulk bulk) {
        bulk.reach.plan.send(
                remote,
                fields -> remote.api().send("POST", "dlq/" + action, fields.values()),
                body,
                answer -> answer.has("id")
                        ? Table.TASKS.lines(List.of(answer))
                        : List.of("Dead letters to " + action + ": " + answer.text("count")));
    }
}

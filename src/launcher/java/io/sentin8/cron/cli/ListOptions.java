package io.sentin8.cron.cli;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that the lists of jobs and of dead letters share. */
final class ListOptions {
    @Option(
            names = "--schedule",
            scope = ScopeType.INHERIT,
            paramLabel = "SCHEDULE",
            description = "Filter: a name or an id.")
    @Nullable
    String schedule;

    @Option(names = "--from", scope = ScopeType.INHERIT, paramLabel = "INSTANT", description = "Filter: the earliest.")
    @Nullable
    String from;

    @Option(names = "--to", scope = ScopeType.INHERIT, paramLabel = "INSTANT", description = "Filter: the latest.")
    @Nullable
    String to;

    @Option(
            names = "--limit",
            scope = ScopeType.INHERIT,
            paramLabel = "N",
            description = "Lists at most so many; 0 is all. Default: 50.")
    @Nullable
    Integer limit;

    Arguments filters(Remote remote) {
        return new Arguments()
                .with("schedule_id", schedule == null ? null : remote.scheduleId(schedule))
                .with("from", from)
                .with("to", to);
    }

    int most() {
        return requireNonNullElse(limit, 50);
    }
}

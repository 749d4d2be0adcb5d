package io.sentin8.cron.cli;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** How long a list of jobs or of dead letters may be. */
final class Limit {
    @Option(
            names = "--limit",
            scope = ScopeType.INHERIT,
            paramLabel = "N",
            description = "Lists at most so many; 0 is all. Default: 50.")
    @Nullable
    Integer given;

    int most() {
        return requireNonNullElse(given, 50);
    }
}

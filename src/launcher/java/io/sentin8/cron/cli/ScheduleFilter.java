package io.sentin8.cron.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Chooses schedules, for a list or for an action on many. Its options may stand before the action or after it. */
final class ScheduleFilter {
    @Option(
            names = "--name",
            scope = ScopeType.INHERIT,
            paramLabel = "PREFIX",
            description = "Filter: the start of the name.")
    @Nullable
    String name;

    @Option(
            names = "--status",
            scope = ScopeType.INHERIT,
            paramLabel = "STATUS",
            description = "Filter: active, paused, finished or deleted.")
    @Nullable
    String status;

    @Option(
            names = "--type",
            scope = ScopeType.INHERIT,
            paramLabel = "TYPE",
            description = "Filter: cron, interval or one_shot.")
    @Nullable
    String type;

    @Option(
            names = "--label",
            scope = ScopeType.INHERIT,
            paramLabel = "K=V",
            description = "Filter: a label. May repeat.")
    @Nullable
    List<String> labels;

    @Option(names = "--target", scope = ScopeType.INHERIT, paramLabel = "NAME", description = "Filter: the target.")
    @Nullable
    String target;

    @Option(names = "--queue", scope = ScopeType.INHERIT, paramLabel = "NAME", description = "Filter: the queue.")
    @Nullable
    String queue;

    @Option(
            names = "--pause-reason",
            scope = ScopeType.INHERIT,
            paramLabel = "TEXT",
            description = "Filter: why it was paused.")
    @Nullable
    String pauseReason;

    @Option(names = "--overdue", scope = ScopeType.INHERIT, description = "Filter: past their success deadline.")
    @Nullable
    Boolean overdue;

    @Option(names = "--stranded", scope = ScopeType.INHERIT, description = "Filter: no target covers their URL.")
    @Nullable
    Boolean stranded;

    @Option(
            names = "--cron",
            scope = ScopeType.INHERIT,
            paramLabel = "EXPRESSION",
            description = "Filter: the cron expression.")
    @Nullable
    String expression;

    @Option(names = "--interval-ms", scope = ScopeType.INHERIT, paramLabel = "N", description = "Filter: the interval.")
    @Nullable
    Long interval;

    Arguments arguments() {
        return new Arguments()
                .with("name", name)
                .with("status", status)
                .with("schedule_type", type)
                .with("label", labels)
                .with("target", target)
                .with("queue", queue)
                .with("pause_reason", pauseReason)
                .with("overdue", overdue)
                .with("stranded", stranded)
                .with("cron_expression", expression)
                .with("interval_ms", interval);
    }
}

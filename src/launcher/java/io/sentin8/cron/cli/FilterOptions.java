package io.sentin8.cron.cli;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.ScheduleSelector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** An option for each filter that the service declares for a list. They may stand before an action or after it. */
final class FilterOptions {
    /** Any other option is its filter's name, with dashes. */
    private static final Map<String, String> SHORTER =
            Map.of("schedule_type", "type", "cron_expression", "cron", ScheduleSelector.ID, "schedule");

    private final Map<String, OptionSpec> options = new LinkedHashMap<>();

    /** The option {@code --schedule} takes a name as well as an id. */
    void declare(CommandSpec command, List<Filter> filters) {
        filters.stream()
                .filter(filter -> !filter.name().equals(ScheduleSelector.NAME))
                .forEach(filter -> options.put(filter.name(), option(filter)));
        options.values().forEach(command::addOption);
    }

    private static OptionSpec option(Filter filter) {
        OptionSpec.Builder option = OptionSpec.builder("--"
                        + SHORTER.getOrDefault(filter.name(), filter.name()).replace('_', '-'))
                .scopeType(ScopeType.INHERIT)
                .description(description(filter));
        return (switch (filter.kind()) {
                    case FLAG -> option.type(Boolean.class);
                    case LABEL ->
                        option.type(List.class).auxiliaryTypes(String.class).paramLabel("K=V");
                    case TIME, END_TIME -> option.type(String.class).paramLabel("INSTANT");
                    default ->
                        option.type(String.class)
                                .paramLabel(filter.kind().name().replace("TARGET_OR_QUEUE", "TARGET"));
                })
                .build();
    }

    private static String description(Filter filter) {
        if (filter.name().equals(ScheduleSelector.ID)) {
            return "Filter: a schedule's name or id.";
        }
        return "Filter: " + filter.label()
                + switch (filter.kind()) {
                    case CHOICE -> " (" + String.join(", ", filter.choices()) + ").";
                    case LABEL -> ". May repeat.";
                    case TARGET_OR_QUEUE -> ", or queue:NAME.";
                    default -> ".";
                };
    }

    boolean has(String filter) {
        return requireNonNull(options.get(filter)).getValue() != null;
    }

    Arguments arguments(Remote remote) {
        Arguments arguments = new Arguments();
        options.forEach((name, option) -> arguments.with(
                name,
                name.equals(ScheduleSelector.ID) && option.<Object>getValue() instanceof String schedule
                        ? remote.scheduleId(schedule)
                        : option.getValue()));
        return arguments;
    }
}

package io.sentin8.cron.cli;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.ScheduleSelector;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** An option for each filter that the service declares for a list. They may stand before an action or after it. */
final class FilterOptions {
    /** Any other option is its filter's name, with dashes. */
    private static final Map<String, String> SHORTER =
            Map.of("schedule_type", "type", "cron_expression", "cron", ScheduleSelector.ID, "schedule");

    private final Map<String, Set<Object>> given = new LinkedHashMap<>();

    /** The option {@code --schedule} takes a name as well as an id. */
    void declare(CommandSpec command, List<Filter> filters) {
        filters.stream()
                .filter(filter -> !filter.name().equals(ScheduleSelector.NAME))
                .forEach(filter -> command.addOption(option(filter)));
    }

    /** Keeps every value. The parser would drop those before an action for those after it, and so widen the action. */
    private ISetter collecting(String filter) {
        return new ISetter() {
            @Override
            public <T> @Nullable T set(@Nullable T value) {
                (value instanceof List<?> values ? values.stream() : Stream.ofNullable(value))
                        .forEach(each -> given.computeIfAbsent(filter, first -> new LinkedHashSet<>())
                                .add(each));
                return null;
            }
        };
    }

    private OptionSpec option(Filter filter) {
        OptionSpec.Builder option = OptionSpec.builder("--"
                        + SHORTER.getOrDefault(filter.name(), filter.name()).replace('_', '-'))
                .scopeType(ScopeType.INHERIT)
                .setter(collecting(filter.name()))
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
        return given.containsKey(filter);
    }

    Arguments arguments(Remote remote) {
        Arguments arguments = new Arguments();
        given.forEach((name, values) -> {
            List<Object> sent = values.stream()
                    .map(value -> name.equals(ScheduleSelector.ID) ? remote.scheduleId(value.toString()) : value)
                    .toList();
            arguments.with(name, sent.size() == 1 ? sent.get(0) : sent);
        });
        return arguments;
    }
}

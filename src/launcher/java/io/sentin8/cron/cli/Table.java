package io.sentin8.cron.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns for people: what the API's things look like in a list, and one at a time. */
record Table(List<Column> columns) {
    static final Table SCHEDULES = new Table(List.of(
            Column.of("name"),
            Column.of("status"),
            new Column("when", Table::when),
            Column.of("next_run_at"),
            Column.of("last_success_at"),
            new Column(
                    "note",
                    schedule -> schedule.text("overdue").equals("true") ? "overdue" : schedule.text("pause_reason"))));
    static final Table JOBS = of("id", "schedule_name", "scheduled_for", "status", "trigger", "retry_count", "reason");
    static final Table ATTEMPTS = of("started_at", "duration_ms", "http_status", "reason", "response_body");
    static final Table DEAD_LETTERS = of("id", "schedule_name", "scheduled_for", "target", "reason");
    static final Table TASKS = of("id", "action", "status", "count", "done", "refused", "created_at");
    static final Table FIRES = of("at", "local", "note");

    record Column(String title, Function<Answer, String> cell) {
        static Column of(String field) {
            return new Column(field, thing -> thing.text(field));
        }
    }

    private static Table of(String... fields) {
        return new Table(Stream.of(fields).map(Column::of).toList());
    }

    private static String when(Answer schedule) {
        return switch (schedule.text("schedule_type")) {
            case "cron" -> schedule.text("cron_expression") + " (" + schedule.text("timezone") + ")";
            case "interval" -> "every " + schedule.text("interval_ms") + " ms";
            default -> "once at " + schedule.text("run_at");
        };
    }

    List<String> lines(List<Answer> things) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(columns.stream()
                .map(column -> column.title().toUpperCase(Locale.ROOT))
                .toList());
        things.forEach(thing -> rows.add(
                columns.stream().map(column -> column.cell().apply(thing)).toList()));
        return aligned(rows);
    }

    /** One line for each field that has a value; a job's attempts follow as a table. */
    static List<String> details(Answer thing) {
        List<String> lines = new ArrayList<>(aligned(thing.names().stream()
                .filter(name -> thing.has(name) && !name.equals("attempts"))
                .map(name -> List.of(name, thing.text(name)))
                .toList()));
        List<Answer> attempts = thing.get("attempts").items();
        if (!attempts.isEmpty()) {
            lines.add("");
            lines.addAll(ATTEMPTS.lines(attempts));
        }
        return lines;
    }

    private static List<String> aligned(List<List<String>> rows) {
        List<List<String>> shown = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell.isEmpty() ? "-" : Terminal.printable(cell))
                        .toList())
                .toList();
        Map<Integer, Integer> widths = new HashMap<>();
        shown.forEach(row -> IntStream.range(0, row.size())
                .forEach(at -> widths.merge(at, row.get(at).length(), Math::max)));
        return shown.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(at -> row.get(at)
                                + " "
                                        .repeat(widths.getOrDefault(at, 0)
                                                - row.get(at).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }
}

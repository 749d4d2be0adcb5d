package io.sentin8.cron.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What an apply changed, or would change, for people. */
record Difference(Answer answer) {
    boolean exists() {
        return count("created") + count("updated") + count("deleted") > 0;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Answer change : answer.get("changes").items()) {
            String sign = switch (change.text("action")) {
                case "created" -> "+ ";
                case "deleted" -> "- ";
                default -> "~ ";
            };
            lines.add(sign + change.text("name"));
            for (Answer field : change.get("fields").items()) {
                String old = change.text("action").equals("created") ? "" : JsonText.of(field.get("old")) + " -> ";
                lines.add("    " + field.text("field") + ": " + old + JsonText.of(field.get("new")));
            }
            List<String> fires =
                    change.get("next_fires").items().stream().map(Answer::text).toList();
            if (!fires.isEmpty()) {
                lines.add("    next fires: " + String.join(", ", fires));
            }
        }
        String summary = answer.text("dry_run").equals("true")
                ? "Dry run: %d to create, %d to update, %d to delete, %d unchanged"
                : "%d created, %d updated, %d deleted, %d unchanged";
        lines.add(String.format(
                Locale.ROOT, summary, count("created"), count("updated"), count("deleted"), count("unchanged")));
        return lines;
    }

    private int count(String action) {
        return answer.get(action).items().size();
    }
}

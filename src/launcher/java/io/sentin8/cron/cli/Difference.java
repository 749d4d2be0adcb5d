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
        answer.get("changes").items().forEach(change -> lines.addAll(lines(change)));
        names("kept_paused").forEach(name -> lines.add("! " + name + " stays paused, as an operator left it"));
        String summary = answer.text("dry_run").equals("true")
                ? "Dry run: %d to create, %d to update, %d to delete, %d unchanged"
                : "%d created, %d updated, %d deleted, %d unchanged";
        lines.add(String.format(
                Locale.ROOT, summary, count("created"), count("updated"), count("deleted"), count("unchanged")));
        return lines;
    }

    private List<String> lines(Answer change) {
        String name = change.text("name");
        boolean created = names("created").contains(name);
        List<String> lines = new ArrayList<>();
        lines.add((created ? "+ " : names("deleted").contains(name) ? "- " : "~ ") + name);
        for (Answer field : change.get("fields").items()) {
            String old = created ? "" : JsonText.of(field.get("old")) + " -> ";
            lines.add("    " + field.text("field") + ": " + old + JsonText.of(field.get("new")));
            if (field.has("excerpt")) {
                lines.add("        " + field.get("excerpt").text("before") + " -> "
                        + field.get("excerpt").text("after"));
            }
        }
        List<String> before = change.get("old_next_fires").texts();
        List<String> after = change.get("next_fires").texts();
        if (!before.isEmpty() && !before.equals(after)) {
            lines.add("    old fires:  " + String.join(", ", before));
        }
        if (!after.isEmpty()) {
            lines.add("    next fires: " + String.join(", ", after));
        }
        return lines;
    }

    private List<String> names(String list) {
        return answer.get(list).texts();
    }

    private int count(String list) {
        return answer.get(list).items().size();
    }
}

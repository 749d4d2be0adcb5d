package io.sentin8.cron.schedule;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.tenant.Tx;
import jakarta.ws.rs.DELETE;
import java.util.List;
import java.util.UUID;

/** Keeps each label as a row of its own. Under row-level security, a search of JSON cannot use an index. */
public final class LabelIndex {
    public static final String WITH_LABEL =
            "select schedule_id as id from cron.schedule_label where env = cron.env() and label = ?";
    public static final String HAS_LABEL = "exists (" + WITH_LABEL + " and schedule_id = schedule.id offset 0)";

    private record Label(UUID scheduleId, String pair) {}

    private static final Columns<Label> COLUMNS =
            new Columns<Label>().id("schedule_id", Label::scheduleId).text("label", Label::pair);
    private static final BatchStatement<Label> INSERT = COLUMNS.inserting("cron.schedule_label");
    private static final BatchStatement<Label> DELETE = COLUMNS.deleting(
            "cron.schedule_label", "env = cron.env() and label = new.label and schedule_id = new.schedule_id");

    private LabelIndex() {}

    public static void add(Tx tx, List<Schedule> schedules) {
        INSERT.run(
                tx.sql(),
                schedules.stream()
                        .flatMap(schedule -> labels(schedule).stream())
                        .toList());
    }

    public static void replace(Tx tx, Schedule before, Schedule after) {
        if (!labels(before).equals(labels(after))) {
            DELETE.run(tx.sql(), labels(before));
            INSERT.run(tx.sql(), labels(after));
        }
    }

    private static List<Label> labels(Schedule schedule) {
        return schedule.definition().labels().entrySet().stream()
                .map(label -> new Label(schedule.id(), label.getKey() + "=" + label.getValue()))
                .toList();
    }
}

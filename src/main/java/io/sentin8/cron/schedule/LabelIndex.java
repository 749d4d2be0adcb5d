package io.sentin8.cron.schedule;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.tenant.Tx;
import jakarta.ws.rs.DELETE;
import java.util.List;
import java.util.UUID;

/** Keeps each label as a row of its own. Under row-level security, a search of JSON cannot use an index. */
final class LabelIndex {
    static final String WITH_LABEL = "select schedule_id as id from cron.schedule_label where label = ?";
    static final String HAS_LABEL = "exists (" + WITH_LABEL + " and schedule_id = schedule.id offset 0)";

    private record Label(UUID scheduleId, String pair) {}

    private static final Columns<Label> COLUMNS =
            new Columns<Label>().id("schedule_id", Label::scheduleId).text("label", Label::pair);
    private static final BatchStatement<Label> INSERT =
            COLUMNS.into("insert into cron.schedule_label (:columns) select * from :new");
    private static final BatchStatement<Label> DELETE =
            COLUMNS.deleting("cron.schedule_label", "label = new.label and schedule_id = new.schedule_id");

    private LabelIndex() {}

    static void add(Tx tx, List<Schedule> schedules) {
        INSERT.run(
                tx.sql(),
                schedules.stream()
                        .flatMap(schedule -> labels(schedule).stream())
                        .toList());
    }

    static void replace(Tx tx, Schedule before, Schedule after) {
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

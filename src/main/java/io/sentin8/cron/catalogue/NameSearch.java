package io.sentin8.cron.catalogue;

import io.sentin8.cron.db.Sql;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Words;
import org.jspecify.annotations.Nullable;

/**
 * Finds schedules by any part of their name. Row-level security keeps a trigram index from being used, so it reads
 * through an index that holds the names, and never the schedules themselves.
 */
record NameSearch(String pattern) {
    static final String CONDITION = "name like ?";

    private static final String NAMES = "select name as wanted from cron.schedule";

    private static final String BY_NAME = """
            ) found, lateral (select * from cron.schedule
                              where env = cron.env() and status <> 'deleted' and name between wanted and wanted order by name limit 1) schedule""";

    static NameSearch of(String part) {
        return new NameSearch("%" + Formats.folded(part).replaceAll("[%_\\\\]", "\\\\$0") + "%");
    }

    /** Selects the ids of all matches, with the pattern as its one argument. */
    static String ids(@Nullable ScheduleStatus status) {
        return "select id from cron.schedule where env = cron.env() and status in (%s) and %s order by status, name"
                .formatted(status == null ? "'active', 'paused', 'finished'" : "'" + Words.of(status) + "'", CONDITION);
    }

    /** So many undeleted matches that follow a name. It reads no further than it must. */
    Sql after(@Nullable Object name, boolean descending, int count) {
        return Sql.inEnvironment(NAMES)
                .where("status <> 'deleted' and " + CONDITION, pattern)
                .where(descending ? "name < ?" : "name > ?", name)
                .ordered(descending ? "name desc" : "name", count)
                .inside("select schedule.* from (", BY_NAME);
    }
}

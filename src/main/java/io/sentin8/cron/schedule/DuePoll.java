package io.sentin8.cron.schedule;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.SearchStart;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Asks the database what will soon be due, in all environments. It learns times and ids, and nothing else. */
public final class DuePoll {
    private static final String DUE = """
            with schedules as (select * from cron.due_schedules(?, ?))
            select env, case when paused then 'resume' else 'claim' end as kind, '' as subject, due_at from schedules where due_at is not null
            union all
            select env, 'deadline', '', deadline_at from schedules where deadline_at is not null
            union all
            select env, case when status = 'running' then 'rescue' else 'start' end, coalesce(schedule_id::text, target), due_at
            from cron.due_jobs(?, ?)""";

    private final Database database;
    private final InstantSource clock;
    private final SearchStart start = new SearchStart();

    public DuePoll(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** What comes due within a time, and all that has since the last poll. Work that is older may be left out. */
    public List<Due> within(Duration ahead) {
        Instant now = clock.instant();
        Instant until = now.plus(ahead);
        return database.inTransaction(session -> start.search(
                now, since -> session.query(DUE, DuePoll::due, until, since, until, since), any -> Optional.empty()));
    }

    private static Due due(Row row) {
        return new Due(
                new Due.Work(new Environment(row.text("env")), row.word("kind", Due.Kind.class), row.text("subject")),
                row.instant("due_at"));
    }
}

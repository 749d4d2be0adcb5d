package io.sentin8.cron.firing;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.tenant.Environment;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Asks the database what will soon be due, and tells the tick. It has a thread of its own, because a survey of many
 * environments takes longer than a fire can wait.
 */
final class Lookout {
    private static final String SURVEY = """
            select env, case when paused then 'resume' else 'claim' end as kind, '' as target, due_at
            from cron.due_schedules(?, ?, ?)
            union all
            select env, case when status = 'running' then 'rescue' else 'start' end, target, due_at
            from cron.due_jobs(?, ?, ?)
            union all
            select env, 'deadline', '', due_at from cron.due_deadlines(?, ?, ?)""";

    private final Database database;
    private final InstantSource clock;
    private final Duration period;
    private final Consumer<List<Agenda.Entry>> report;
    private final Set<Environment> changed = ConcurrentHashMap.newKeySet();
    private long nextSurvey = System.nanoTime();

    Lookout(Database database, InstantSource clock, Duration period, Consumer<List<Agenda.Entry>> report) {
        this.database = database;
        this.clock = clock;
        this.period = period;
        this.report = report;
    }

    /** Has the environment looked at in the next step. Changes on other nodes wait for the next survey of all. */
    void noteChange(Environment environment) {
        changed.add(environment);
    }

    /** Answers how long the caller may then sleep. */
    Duration step() {
        if (System.nanoTime() - nextSurvey >= 0) {
            surveyAll();
            nextSurvey = System.nanoTime() + period.toNanos();
        }
        surveyChanged();
        return Duration.ofNanos(nextSurvey - System.nanoTime());
    }

    void surveyChanged() {
        for (Environment environment : List.copyOf(changed)) {
            changed.remove(environment);
            survey(environment.id(), environment.id());
        }
    }

    void surveyAll() {
        survey("", "~");
    }

    /** Looks well past the next survey, so that nothing is first seen when it is already due. */
    private void survey(String first, String last) {
        Instant until = clock.instant().plus(period.multipliedBy(2)).plusSeconds(1);
        report.accept(database.inTransaction(session ->
                session.query(SURVEY, Lookout::entry, until, first, last, until, first, last, until, first, last)));
    }

    private static Agenda.Entry entry(Row row) {
        return new Agenda.Entry(
                new Chore(new Environment(row.text("env")), row.word("kind", Chore.Kind.class), row.text("target")),
                row.instant("due_at"));
    }
}

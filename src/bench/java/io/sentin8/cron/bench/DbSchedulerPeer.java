package io.sentin8.cron.bench;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** db-scheduler with lock-and-fetch, which its documentation advises for throughput on PostgreSQL. */
final class DbSchedulerPeer extends Peer {
    static final String UNRECORDED =
            "select exists (select from scheduled_tasks where execution_time <= to_timestamp((%d + 1) / 1e3))";

    private static final String SCHEMA = """
            create table scheduled_tasks (
                task_name text not null, task_instance text not null, task_data bytea,
                execution_time timestamptz not null, picked boolean not null, picked_by text,
                last_success timestamptz, last_failure timestamptz, consecutive_failures integer,
                last_heartbeat timestamptz, version bigint not null, priority smallint,
                primary key (task_name, task_instance));
            create index on scheduled_tasks (execution_time);
            create index on scheduled_tasks (last_heartbeat)""";

    private final DataSource database;
    private final CustomTask<Void> task;
    private final Scheduler scheduler;
    private volatile long periodMillis;

    DbSchedulerPeer(DataSource database, Duration poll) throws SQLException {
        this.database = database;
        execute(database, SCHEMA);
        task = Tasks.custom("callback", Void.class).execute((instance, context) -> {
            Instant due = context.getExecution().executionTime;
            call(instance.getId(), due);
            return (complete, operations) -> {
                if (periodMillis == 0) {
                    operations.remove();
                } else {
                    operations.reschedule(complete, due.plusMillis(periodMillis));
                }
            };
        });
        scheduler = Scheduler.create(database, task)
                .threads(Contender.IN_FLIGHT)
                .pollingInterval(poll)
                .pollUsingLockAndFetch(1.0, 4.0)
                .build();
        scheduler.start();
    }

    @Override
    void fire(Load load) {
        periodMillis = load.periodMillis();
        scheduler.scheduleBatch(IntStream.range(0, load.count())
                .<SchedulableInstance<?>>mapToObj(
                        index -> SchedulableInstance.of(task.instance(load.name(index)), load.due(index))));
        scheduler.resume();
    }

    @Override
    void rest() throws SQLException, InterruptedException {
        scheduler.pause();
        Thread.sleep(500); // for the executions that it has fetched
        execute(database, "truncate scheduled_tasks");
    }
}

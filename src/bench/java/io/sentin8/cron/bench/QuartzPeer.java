package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Date;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/** Quartz on its clustered JDBC store, acquiring as many triggers at once as it has threads. */
@SuppressWarnings("JavaUtilDate")
final class QuartzPeer extends Peer {
    public static final class Call implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            call(
                    context.getTrigger().getKey().getName(),
                    context.getScheduledFireTime().toInstant());
        }
    }

    private record Pool(DataSource database) implements ConnectionProvider {
        @Override
        public Connection getConnection() throws SQLException {
            return database.getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }

    private final Scheduler scheduler;

    QuartzPeer(DataSource database) throws IOException, SQLException, SchedulerException {
        try (InputStream schema = Scheduler.class.getResourceAsStream("impl/jdbcjobstore/tables_postgres.sql")) {
            execute(database, new String(schema.readAllBytes(), UTF_8));
        }
        DBConnectionManager.getInstance().addConnectionProvider("pool", new Pool(database));
        Properties settings = new Properties();
        Map.of(
                        "scheduler.instanceId",
                        "benchmark",
                        "scheduler.batchTriggerAcquisitionMaxCount",
                        Contender.IN_FLIGHT,
                        "threadPool.threadCount",
                        Contender.IN_FLIGHT,
                        "jobStore.class",
                        "org.quartz.impl.jdbcjobstore.JobStoreTX",
                        "jobStore.driverDelegateClass",
                        "org.quartz.impl.jdbcjobstore.PostgreSQLDelegate",
                        "jobStore.dataSource",
                        "pool",
                        "jobStore.isClustered",
                        true,
                        "jobStore.acquireTriggersWithinLock",
                        true,
                        "jobStore.useProperties",
                        true,
                        "jobStore.misfireThreshold",
                        600_000)
                .forEach((name, value) -> settings.put("org.quartz." + name, value.toString()));
        scheduler = new StdSchedulerFactory(settings).getScheduler();
    }

    @Override
    void fire(Load load) throws SchedulerException {
        JobDetail job = JobBuilder.newJob(Call.class)
                .withIdentity(load.id())
                .storeDurably()
                .build();
        SimpleScheduleBuilder rhythm = load.periodMillis() == 0
                ? SimpleScheduleBuilder.simpleSchedule()
                : SimpleScheduleBuilder.simpleSchedule()
                        .withIntervalInMilliseconds(load.periodMillis())
                        .repeatForever();
        Set<Trigger> triggers = IntStream.range(0, load.count())
                .mapToObj(index -> TriggerBuilder.newTrigger()
                        .withIdentity(load.name(index))
                        .startAt(Date.from(load.due(index)))
                        .withSchedule(rhythm)
                        .build())
                .collect(Collectors.toSet());
        scheduler.scheduleJob(job, triggers, false);
        scheduler.start();
    }

    @Override
    void rest() throws SchedulerException {
        scheduler.standby();
        scheduler.clear();
    }
}

package io.sentin8.cron.bench;

import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.storage.sql.postgres.PostgresStorageProvider;
import org.jobrunr.utils.mapper.jackson3.Jackson3JsonMapper;

/** JobRunr at its shortest poll. Its free edition is meant for 100 recurring jobs, so it gets one-shots throughout. */
final class JobRunrPeer extends Peer {
    public record Call(String name, String due) implements JobRequest {
        @Override
        public Class<Handler> getJobRequestHandler() {
            return Handler.class;
        }
    }

    public static final class Handler implements JobRequestHandler<Call> {
        @Override
        public void run(Call job) {
            call(job.name(), Instant.parse(job.due()));
        }
    }

    private final DataSource database;
    private final JobRequestScheduler scheduler;

    JobRunrPeer(DataSource database) {
        this.database = database;
        scheduler = JobRunr.configure()
                .useJsonMapper(new Jackson3JsonMapper())
                .useStorageProvider(new PostgresStorageProvider(database))
                .useBackgroundJobServer(BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                        .andWorkerCount(Contender.IN_FLIGHT)
                        .andPollIntervalInSeconds(5))
                .initialize()
                .getJobRequestScheduler();
    }

    @Override
    void fire(Load load) {
        IntStream.range(0, load.count())
                .parallel()
                .forEach(index -> scheduler.schedule(
                        load.due(index),
                        new Call(load.name(index), load.due(index).toString())));
    }

    /** It goes on polling an empty table every five seconds. */
    @Override
    void rest() throws SQLException {
        execute(database, "truncate jobrunr_jobs");
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.tenant.Access;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Named
@RequestScoped
public class JobPage implements ConsolePage<JobPage.View> {
    /** A failed job has a dead letter or a replay, unless its letter was discarded. */
    public record View(Job job, boolean retriable, @Nullable UUID replay) {}

    @Inject
    History history;

    @Inject
    DeadLetters deadLetters;

    @Override
    public View load(PageRequest request) {
        Access access = request.access();
        Job job = history.get(access, request.id());
        boolean failed = job.status() == JobStatus.FAILED;
        return new View(
                job,
                failed && deadLetters.existsFor(access, request.id()),
                failed ? history.replayOf(access, job).orElse(null) : null);
    }
}

package io.sentin8.cron.metrics;

import io.sentin8.cron.job.Attempt;
import io.sentin8.cron.job.Facts;
import io.sentin8.cron.job.JobStatus;
import io.sentin8.cron.json.Words;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** One line for each dead letter, failed attempt and skip; on request, each success. It holds ids, and no one's text. */
public final class JobLog {
    private static final Logger LOG = System.getLogger(JobLog.class.getName());

    private JobLog() {}

    public static void note(Facts facts) {
        for (Facts.Fact fact : facts.all()) {
            Level level = fact.status() == JobStatus.FAILED
                    ? Level.WARNING
                    : fact.reason() == null ? Level.DEBUG : Level.INFO;
            if (LOG.isLoggable(level)) {
                LOG.log(level, line(fact));
            }
        }
    }

    private static String line(Facts.Fact fact) {
        Attempt attempt = fact.attempt();
        return "env=" + fact.job().environment() + " schedule_id=" + fact.job().scheduleId() + " job_id="
                + fact.job().id()
                + " status=" + Words.of(fact.status())
                + (fact.reason() == null ? "" : " reason=" + fact.reason())
                + (attempt == null ? " slots=" + fact.count() : " duration_ms=" + attempt.durationMs())
                + (attempt == null || attempt.httpStatus() == null ? "" : " http_status=" + attempt.httpStatus());
    }
}

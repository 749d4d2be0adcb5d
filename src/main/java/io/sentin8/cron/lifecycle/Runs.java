package io.sentin8.cron.lifecycle;

import io.sentin8.cron.event.AuditEntry;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.LockedSchedules;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.IfMatch;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Starts and stops single jobs by hand. */
public final class Runs {
    private final Transactions transactions;

    public Runs(Transactions transactions) {
        this.transactions = transactions;
    }

    /** A repeat under the same key answers the job that the first request made. */
    public Job runNow(Access access, UUID scheduleId, @Nullable String idempotencyKey, @Nullable String ifMatch) {
        Tenant tenant = access.as(Role.WRITE);
        String key = idempotencyKey == null ? null : Fields.parse("Idempotency-Key", idempotencyKey, Runs::requestKey);
        return transactions.write(tenant, tx -> {
            LockedSchedules schedules = LockedSchedules.lock(tx, scheduleId);
            return Optional.ofNullable(key)
                    .flatMap(given -> History.byRequestKey(tx, scheduleId, given))
                    .orElseGet(() -> run(tx, schedules, scheduleId, key, ifMatch));
        });
    }

    private static Job run(
            Tx tx, LockedSchedules schedules, UUID scheduleId, @Nullable String key, @Nullable String ifMatch) {
        if (ifMatch != null) {
            IfMatch.require(
                    ifMatch,
                    "schedule",
                    String.valueOf(Schedule.existing(tx, scheduleId).version()));
        }
        LockedSchedule schedule = schedules.get(scheduleId);
        schedule.requireRunnable();

        Job job = schedule.runNow(tx.now(), key).snapshot();
        schedules.save();
        Journal.record(tx, new AuditEntry("schedule:run", job.origin().id(), scheduleId, null, job.view()));
        return job;
    }

    /** The header's standard form has quotes, which most clients leave out. */
    private static String requestKey(String header) {
        String key = header.strip().replaceFirst("^\"(.*)\"$", "$1");
        if (!key.matches("[ -~]{1,255}")) {
            throw new InvalidValue("must be 1 to 255 characters of printable ASCII");
        }
        return key;
    }

    public Job cancel(Access access, UUID jobId) {
        return transactions.write(access.as(Role.ADMIN), tx -> {
            UUID scheduleId = History.existing(tx, jobId).origin().scheduleId();
            LockedSchedules schedules = LockedSchedules.lock(tx, scheduleId);
            OpenJob job = JobStore.byKey(tx, List.of(tx.key(jobId))).stream()
                    .findFirst()
                    .orElseThrow(() -> Problem.conflict("The job has ended, so it cannot be cancelled"));
            JsonObject before = job.snapshot().view();
            schedules.get(scheduleId).cancel(job);
            schedules.save();
            Journal.record(
                    tx,
                    new AuditEntry(
                            EventType.JOB_CANCELLED.label(),
                            jobId,
                            scheduleId,
                            before,
                            job.snapshot().view()));
            return History.existing(tx, jobId);
        });
    }
}

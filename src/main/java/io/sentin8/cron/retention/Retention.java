package io.sentin8.cron.retention;

import io.sentin8.cron.background.Independently;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.LeaderLease;
import io.sentin8.cron.feed.EventExpiry;
import io.sentin8.cron.feed.Relay;
import io.sentin8.cron.payload.Payloads;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Removes the jobs, events and ended tasks that are older than the retention period, and the large payloads that
 * nothing refers to. A job stays while it has a dead letter, or is the latest of a recurring schedule; an event, until
 * a configured broker has taken it.
 */
public final class Retention {
    private static final int JOBS_PER_BATCH = 2_000;

    /** Of events or payloads, which may each be large. */
    private static final int ROWS_PER_BATCH = 100;

    private static final String EXPIRING = "select env from cron.expiring_environments(?, ?)";

    private static final String DELETE_JOBS = """
            with old as (
                select ctid, id, schedule_id, status, ended_at from cron.ended_job
                where env = cron.env() and id > ? and id < ? order by id limit ?),
            jobs as (
                delete from cron.ended_job where ctid = any(array(
                    select ctid from old
                    where ended_at < ?
                      and (status <> 'failed' or (select true from cron.dead_letter where env = cron.env() and job_id = old.id) is null)
                      and ((select true from cron.ended_job later
                            where env = cron.env() and schedule_id = old.schedule_id and id > old.id
                              and (status <> 'skipped' or old.status = 'skipped')
                            order by schedule_id, id limit 1)
                           or (select schedule_type = 'one_shot' or status = 'deleted' from cron.schedule
                               where env = cron.env() and id = old.schedule_id))))
                returning id, attempts <> '[]' as may_have_replies),
            replies as (
                delete from cron.failure_reply where ctid = any(array(
                    select reply.ctid from jobs,
                    lateral (select ctid from cron.failure_reply where env = cron.env() and job_id = jobs.id offset 0) reply
                    where may_have_replies)))
            select id from old order by id desc limit 1""";

    private static final String DELETE_TASKS =
            "delete from cron.letter_task where env = cron.env() and id < ? and due_at is null";

    private final Database database;
    private final InstantSource clock;
    private final Duration period;
    private final boolean relays;
    private final SweepPace pace = new SweepPace(System::nanoTime);
    private final AtomicBoolean sweeping = new AtomicBoolean();

    public Retention(Database database, InstantSource clock, Duration period, boolean relays) {
        this.relays = relays;
        this.database = database;
        this.clock = clock;
        this.period = period;
    }

    /** Goes through every environment once, unless a sweep is under way or it is told to stop. */
    public void sweep(BooleanSupplier stop) {
        if (!sweeping.compareAndSet(false, true)) {
            return;
        }
        try {
            Instant cutoff = clock.instant().minus(period);
            pace.begin(cutoff);
            // Only some nodes may have the broker's settings. One that has been gone for the whole period is gone for
            // good.
            boolean hasBroker = relays || LeaderLease.wasHeldWithin(database, Relay.LEASE, period);
            List<Environment> expiring = database.inTransaction(session ->
                    session.query(EXPIRING, row -> new Environment(row.text("env")), Ids.lowest(cutoff), cutoff));
            Independently.forEach(
                    expiring.stream()
                            .flatMap(environment -> Stream.<Runnable>of(
                                    () -> removeJobs(environment, cutoff, stop),
                                    () -> removeTheRest(environment, cutoff, hasBroker, stop)))
                            .toList(),
                    Runnable::run);
        } finally {
            sweeping.set(false);
        }
    }

    private void removeJobs(Environment environment, Instant cutoff, BooleanSupplier stop) {
        Optional<UUID> reached = Optional.of(Ids.lowest(Instant.EPOCH));
        while (reached.isPresent() && !stop.getAsBoolean()) {
            UUID after = reached.get();
            reached = gently(
                    environment,
                    tx -> tx.sql()
                            .first(
                                    DELETE_JOBS,
                                    row -> row.id("id"),
                                    after,
                                    Ids.lowest(cutoff),
                                    JOBS_PER_BATCH,
                                    cutoff));
        }
    }

    private void removeTheRest(Environment environment, Instant cutoff, boolean hasBroker, BooleanSupplier stop) {
        boolean more = true;
        while (more && !stop.getAsBoolean()) {
            more = gently(
                            environment,
                            tx -> EventExpiry.removeOldest(tx, cutoff, hasBroker, ROWS_PER_BATCH)
                                    + Payloads.removeUnused(tx, ROWS_PER_BATCH)
                                    + tx.sql().execute(DELETE_TASKS, Ids.lowest(cutoff)))
                    > 0;
        }
    }

    private <T> T gently(Environment environment, Function<Tx, T> batch) {
        long start = System.nanoTime();
        T result = database.inTransaction(session -> batch.apply(new Tx(session, Tenant.engine(environment), clock)));
        LockSupport.parkNanos(
                pace.restAfter(Duration.ofNanos(System.nanoTime() - start)).toNanos());
        return result;
    }
}

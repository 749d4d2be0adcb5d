package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Session;
import io.sentin8.cron.deadletter.DeadLetter;
import io.sentin8.cron.job.JobStore;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.schedule.Ledger;
import io.sentin8.cron.schedule.ScheduleLocks;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Tx;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One transaction of the engine. It may visit several environments, and remembers what it did for after the commit. */
final class Batch {
    private final InstantSource clock;
    private final Results results;
    private final Set<UUID> setAside;
    private final long began = System.nanoTime();
    private final Map<UUID, Environment> locked = new HashMap<>();
    private final List<Result> recorded = new ArrayList<>();
    private final List<Flight> flights = new ArrayList<>();
    private final List<Ledger> ledgers = new ArrayList<>();
    private final List<Permits.Permit> permits = new ArrayList<>();
    private @Nullable Session session;
    private final int size;
    private int enqueued;
    private int errors;
    private boolean failed;

    Batch(InstantSource clock, Results results, Set<UUID> setAside, int size) {
        this.size = size;
        this.clock = clock;
        this.results = results;
        this.setAside = setAside;
    }

    Batch perform(Session open, Consumer<Batch> work) {
        session = open;
        work.accept(this);
        return this;
    }

    /** Has the batch count as one of the tick's, for the metrics. */
    void countAsTick() {
        requireNonNull(session).report(new Ticked(began));
    }

    Tx enter(Environment environment) {
        return Tx.enter(requireNonNull(session), Tenant.engine(environment), clock);
    }

    Map<UUID, UUID> tryLocks(Tx tx, String query, int limit, Object... arguments) {
        Map<UUID, UUID> found = ScheduleLocks.tryEach(tx, query, setAside, limit, arguments);
        found.values().forEach(id -> locked.put(id, tx.environment()));
        return found;
    }

    /** Opens the ledger of locked schedules, with the results that this node holds for them already stored. */
    Ledger open(Tx tx, Collection<UUID> scheduleIds) {
        Set<UUID> distinct = new LinkedHashSet<>(scheduleIds);
        Ledger ledger = Ledger.open(tx, distinct);
        ledgers.add(ledger);
        List<Result> held = results.of(distinct);
        if (!held.isEmpty()) {
            record(tx, ledger, held);
        }
        return ledger;
    }

    /** A result whose job has since ended, or has another lease, changes nothing. */
    private void record(Tx tx, Ledger ledger, List<Result> held) {
        Map<UUID, Result> byToken = held.stream().collect(Collectors.toMap(Result::leaseToken, result -> result));
        List<OpenJob> jobs = JobStore.byId(tx, held.stream().map(Result::jobId).collect(Collectors.toSet()));
        OutageWatch outages = new OutageWatch(tx);
        jobs.stream()
                .flatMap(
                        job -> job
                                .lease()
                                .map(lease -> byToken.get(lease.token()))
                                .map(result -> Map.entry(job, result))
                                .stream())
                .sorted(Comparator.comparingLong(ended -> ended.getValue().arrived()))
                .forEach(ended -> ledger.scheduleOf(ended.getKey())
                        .endAttempt(
                                ended.getKey(),
                                outages.judge(ended.getKey(), ended.getValue()),
                                ended.getValue().endedAt()));
        outages.save();
        DeadLetter.saveEnded(ledger, jobs);
        recorded.addAll(held);
    }

    void took(Permits.Permit permit) {
        permits.add(permit);
    }

    void started(Flight flight) {
        flights.add(flight);
    }

    void enqueued(int jobs) {
        enqueued += jobs;
    }

    /** Nothing of a transaction that did not commit is sent. */
    void undo() {
        permits.forEach(Permits.Permit::giveBack);
        flights.clear();
        ledgers.clear();
        enqueued = 0;
        failed = true;
    }

    /** The jobs that it has left waiting to start: retries, those without a permit, and those that got a lane; and deadlines. */
    List<Agenda.Entry> leftWaiting() {
        List<Agenda.Entry> entries = new ArrayList<>();
        for (Ledger ledger : ledgers) {
            ledger.firstDeadline()
                    .ifPresent(due -> entries.add(
                            new Agenda.Entry(new Chore(ledger.environment(), Chore.Kind.DEADLINE, ""), due)));
            ledger.savedJobs()
                    .forEach(job -> job.dueAt()
                            .ifPresent(due -> entries.add(new Agenda.Entry(
                                    new Chore(ledger.environment(), Chore.Kind.START, job.target()), due))));
        }
        return entries;
    }

    /** How many schedules it may take on. */
    int size() {
        return size;
    }

    void blame() {
        errors++;
    }

    boolean failed() {
        return failed;
    }

    Map<UUID, Environment> locked() {
        return locked;
    }

    List<Result> recorded() {
        return recorded;
    }

    List<Flight> flights() {
        return flights;
    }

    int enqueued() {
        return enqueued;
    }

    int errors() {
        return errors;
    }
}

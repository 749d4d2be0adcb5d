package io.sentin8.cron.queue;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sentin8.cron.db.SearchStart;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.job.QueueNotice;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.Bisection;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.tenant.Transactions;
import java.time.Instant;
import java.time.InstantSource;

/** Leases jobs, trying again until it has one or none is due: others may take what it saw, or a schedule may be bad. */
final class JobFetcher {
    private final Transactions transactions;
    private final InstantSource clock;
    private final SetAside setAside;

    private final Undelivered undelivered;
    private final Cache<Due.Work, SearchStart> searchStarts =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

    JobFetcher(Transactions transactions, InstantSource clock, Undelivered undelivered) {
        this.undelivered = undelivered;
        this.transactions = transactions;
        this.clock = clock;
        this.setAside = new SetAside(clock);
    }

    SetAside setAside() {
        return setAside;
    }

    /** A job that has long been due, as after a pause, may lie before the place where its queue's searches begin. */
    void noteDue(QueueNotice jobs) {
        SearchStart start = searchStarts.getIfPresent(jobs.work());
        if (start != null && jobs.dueAt().isBefore(clock.instant().minus(SearchStart.OVERLAP))) {
            start.include(jobs.dueAt());
        }
    }

    FetchedJobs take(LeaseRequest request) {
        Bisection bisection = new Bisection(setAside, request.max());
        while (true) {
            Instant asked = clock.instant();
            FetchTransaction fetch = new FetchTransaction(
                    request,
                    bisection.size(),
                    setAside.now(),
                    searchStarts.get(request.work(), first -> new SearchStart()));
            try {
                FetchedJobs taken = transactions.write(request.tenant(), fetch::run);
                bisection.succeeded(fetch.locked());

                if (!taken.isEmpty()
                        || taken.nextDue() == null
                        || taken.nextDue().isAfter(asked)) {
                    return taken;
                }
            } catch (RuntimeException failure) {
                if (Problem.isOutage(failure)) { // the commit may have gone through, and its reply been lost
                    undelivered.handBack(request.tenant(), fetch.leases());
                }
                Bisection.Verdict verdict = bisection.failed(fetch.locked(), failure);
                if (verdict == Bisection.Verdict.NONE) {
                    throw failure;
                }
                if (verdict == Bisection.Verdict.THIS_ONE) {
                    bisection = new Bisection(setAside, request.max());
                }
                setAside.stall().ifPresent(cause -> {
                    throw Problem.unavailable("No job can be leased: " + cause, failure);
                });
            }
        }
    }
}

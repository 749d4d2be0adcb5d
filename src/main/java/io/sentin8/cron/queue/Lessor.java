package io.sentin8.cron.queue;

import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.tenant.Transactions;
import java.time.Instant;
import java.time.InstantSource;

/** Leases jobs, trying again until it has one or none is due: others may take what it saw, or a schedule may be bad. */
final class Lessor {
    private final Transactions transactions;
    private final InstantSource clock;
    private final SetAside setAside;

    private final Undelivered undelivered;

    Lessor(Transactions transactions, InstantSource clock, Undelivered undelivered) {
        this.undelivered = undelivered;
        this.transactions = transactions;
        this.clock = clock;
        this.setAside = new SetAside(clock);
    }

    SetAside setAside() {
        return setAside;
    }

    Consignment take(LeaseRequest request) {
        int most = request.max();
        while (true) {
            Instant asked = clock.instant();
            Leasing leasing = new Leasing(request, most, setAside.now());
            try {
                Consignment taken = transactions.quietly(request.tenant(), leasing::run);
                setAside.succeeded(leasing.locked().keySet());
                if (!taken.isEmpty()) {
                    transactions.announce(request.tenant().environment()); // so that the tick knows when the leases end
                }
                if (!taken.isEmpty()
                        || taken.nextDue() == null
                        || taken.nextDue().isAfter(asked)) {
                    return taken;
                }
            } catch (RuntimeException failure) {
                if (Problem.isOutage(failure)) { // the commit may have gone through, and its reply been lost
                    undelivered.handBack(request.tenant(), leasing.tickets());
                }
                if (Problem.isOutage(failure) || leasing.locked().isEmpty()) {
                    throw failure;
                }
                most = setAside.blameIfAlone(leasing.locked(), failure) ? request.max() : Math.max(1, most / 2);
                setAside.stall().ifPresent(cause -> {
                    throw Problem.unavailable("No job can be leased: " + cause, failure);
                });
            }
        }
    }
}

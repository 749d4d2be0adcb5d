package io.sentin8.cron.schedule;

import io.sentin8.cron.db.Causes;
import io.sentin8.cron.tenant.RowKey;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Schedules on which a transaction has failed. They are left alone for a while, so that they stop no others. If they
 * keep coming and nothing succeeds, the fault is not theirs.
 */
public final class SetAside {
    private static final Logger LOG = System.getLogger(SetAside.class.getName());
    private static final Duration WHILE = Duration.ofSeconds(10);

    /** For others to succeed in, before a run of failures counts as a stall. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** The same, if the schedules have failed before while others fired. */
    private static final Duration GRACE_IF_KNOWN = Duration.ofMinutes(2);

    private static final int LOGGED_IN_A_ROW = 3;

    private final InstantSource clock;

    /** One that is past its time stays as long again, so that it is known if it fails once more. */
    private final Map<UUID, Instant> until = new HashMap<>();

    /** Since the last success: the schedules that have failed, and how many of them had not before. */
    private final Set<UUID> failed = new HashSet<>();

    private int newlyFailed;

    /** How many schedules must fail as the latest did, before the fault is taken not to be theirs. */
    private int tooMany;

    private Instant failingSince = Instant.MAX;
    private String cause = "";

    public SetAside(InstantSource clock) {
        this.clock = clock;
    }

    public synchronized Set<UUID> now() {
        Instant now = forgetOld();
        return until.entrySet().stream()
                .filter(entry -> !now.isAfter(entry.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toUnmodifiableSet());
    }

    private Instant forgetOld() {
        Instant now = clock.instant();
        if (until.values().removeIf(now.minus(WHILE)::isAfter)) {
            failed.retainAll(until.keySet());
            if (until.isEmpty()) {
                endRunOfFailures();
            }
        }
        return now;
    }

    /** For the only schedule of a transaction that has failed. */
    public synchronized void blame(RowKey suspect, Throwable failure) {
        UUID culprit = suspect.id();
        Instant now = clock.instant();
        boolean news = until.put(culprit, now.plus(WHILE)) == null;
        failed.add(culprit);
        newlyFailed += news ? 1 : 0;
        // What fails in this process is mostly a definition that it cannot read, such as a zone that it lacks.
        tooMany = Causes.liesInTheSchema(failure) ? 1 : Causes.liesInTheDatabase(failure) ? 2 : 10;
        failingSince = now.isBefore(failingSince) ? now : failingSince;
        cause = Causes.of(failure);
        LOG.log(
                news && newlyFailed <= LOGGED_IN_A_ROW ? Level.ERROR : Level.DEBUG,
                "env=" + suspect.environment() + " schedule_id=" + culprit
                        + " cannot be advanced; it is tried again every 10 s",
                failure);
    }

    /** A transaction has committed with these schedules. One that had none proves nothing. */
    public synchronized void succeeded(Set<RowKey> schedules) {
        if (!until.isEmpty() && !schedules.isEmpty()) {
            schedules.forEach(schedule -> until.remove(schedule.id()));
            endRunOfFailures();
        }
    }

    private void endRunOfFailures() {
        failed.clear();
        newlyFailed = 0;
        failingSince = Instant.MAX;
    }

    /** The cause, while nothing succeeds and bad schedules do not explain that. */
    public synchronized Optional<String> stall() {
        Instant now = forgetOld();
        Duration grace = tooMany == 1 || newlyFailed >= tooMany ? GRACE : GRACE_IF_KNOWN;
        return Optional.of(cause)
                .filter(any -> failed.size() >= tooMany && !now.minus(grace).isBefore(failingSince));
    }

    /** How many are failing, and the latest cause, if any are. */
    public synchronized Optional<String> summary() {
        forgetOld();
        return until.isEmpty()
                ? Optional.empty()
                : Optional.of(until.size() + (until.size() == 1 ? " schedule" : " schedules") + ": " + cause);
    }
}

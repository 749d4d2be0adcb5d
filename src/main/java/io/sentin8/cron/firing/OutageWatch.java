package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.Outage;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.job.Attempt;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.tenant.Tx;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells, for one batch of results, a target's outage from a job's own failure. Only the latter spends a retry. */
final class OutageWatch {
    private static final Logger LOG = System.getLogger(OutageWatch.class.getName());

    /** A slow job looks like an outage, and must not be started over and over for free. */
    private static final int MOST_EXTRA_RUNS = 3;

    private record Call(Outcome outcome, Instant started, Instant ended) {}

    private final Tx tx;
    private final Map<String, Optional<Outage>> asRead = new HashMap<>();
    private final Map<String, List<Call>> calls = new HashMap<>();

    OutageWatch(Tx tx) {
        this.tx = tx;
    }

    /** A failure is the job's own if it failed this way before, and the target has answered another call since. */
    Outcome judge(OpenJob job, Result result) {
        String target = result.holdingTarget();
        Outage outage = target == null
                ? null
                : asRead.computeIfAbsent(target, name -> Outage.of(tx, name)).orElse(null);
        if (outage == null) {
            return result.outcome();
        }
        calls.computeIfAbsent(target, first -> new ArrayList<>())
                .add(new Call(result.outcome(), job.lease().orElseThrow().startedAt(), result.endedAt()));
        return result.outcome() instanceof Outcome.Failed failed
                        && Outage.isSign(failed)
                        && !failsAlone(job, outage)
                        && !ranTooOften(job, result)
                ? new Outcome.Excused(failed)
                : result.outcome();
    }

    private static boolean ranTooOften(OpenJob job, Result result) {
        int runs = job.attemptEndingIn(result.outcome(), result.endedAt()).possibleRuns();
        return runs > 0
                && runs
                                + job.attempts().stream()
                                        .mapToInt(Attempt::possibleRuns)
                                        .sum()
                        > MOST_EXTRA_RUNS;
    }

    private static boolean failsAlone(OpenJob job, Outage outage) {
        if (job.attempts().isEmpty()) {
            return false;
        }
        Attempt last = job.attempts().get(job.attempts().size() - 1);
        return Outage.isSign(last.reason(), last.httpStatus())
                && outage.downSince() == null
                && outage.answeredAt().isAfter(last.startedAt().plusMillis(requireNonNull(last.durationMs())));
    }

    /** Takes a target's row only if the calls are news, and then applies them to what it has become meanwhile. */
    void save() {
        calls.forEach((target, made) -> requireNonNull(asRead.get(target))
                .filter(read -> !after(read, made).equals(read))
                .flatMap(read -> Outage.tryToLock(tx, target))
                .ifPresent(current -> {
                    Outage changed = after(current, made);
                    changed.store(tx, target);
                    log(target, current, changed);
                }));
    }

    private static Outage after(Outage start, List<Call> calls) {
        Outage outage = start;
        for (Call call : calls) {
            outage = outage.after(call.outcome(), call.started(), call.ended());
        }
        return outage;
    }

    private void log(String target, Outage before, Outage after) {
        if ((before.downSince() == null) != (after.downSince() == null)) {
            LOG.log(
                    Level.WARNING,
                    "env=" + tx.environment() + " target=" + target
                            + (after.downSince() == null ? " answers again" : " is down, so its jobs are held"));
        }
    }
}

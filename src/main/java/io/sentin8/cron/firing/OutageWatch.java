package io.sentin8.cron.firing;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.job.Attempt;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.target.CircuitBreaker;
import io.sentin8.cron.tenant.Scope;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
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

    private final Scope scope;
    private final Map<TargetKey, Optional<CircuitBreaker>> asRead = new HashMap<>();
    private final Map<TargetKey, List<Call>> calls = new HashMap<>();

    OutageWatch(Scope scope) {
        this.scope = scope;
    }

    /** A circuit breaker counts failures in a row. */
    static List<Result> inOrderIfItMatters(List<Result> results) {
        return results.stream().allMatch(result -> result.holdingTarget() == null)
                ? results
                : results.stream()
                        .sorted(Comparator.comparingLong(Result::arrived))
                        .toList();
    }

    /** A failure is the job's own if it failed this way before, and the target has answered another call since. */
    Outcome judge(OpenJob job, Result result) {
        TargetKey target = result.holdingTarget() == null
                ? null
                : new TargetKey(result.job().environment(), result.holdingTarget());
        CircuitBreaker breaker = target == null
                ? null
                : asRead.computeIfAbsent(
                                target, first -> CircuitBreaker.of(scope.in(target.environment()), target.name()))
                        .orElse(null);
        if (breaker == null) {
            return result.outcome();
        }
        calls.computeIfAbsent(target, first -> new ArrayList<>())
                .add(new Call(result.outcome(), job.lease().orElseThrow().startedAt(), result.endedAt()));
        return result.outcome() instanceof Outcome.Failed failed
                        && CircuitBreaker.isSign(failed)
                        && !failsAlone(job, breaker)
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

    private static boolean failsAlone(OpenJob job, CircuitBreaker breaker) {
        if (job.attempts().isEmpty()) {
            return false;
        }
        Attempt last = job.attempts().get(job.attempts().size() - 1);
        return CircuitBreaker.isSign(last.reason(), last.httpStatus())
                && breaker.downSince() == null
                && breaker.answeredAt().isAfter(last.startedAt().plusMillis(requireNonNull(last.durationMs())));
    }

    /** Takes a target's row only if the calls are news, and then applies them to what it has become meanwhile. */
    void save() {
        calls.forEach((target, made) -> requireNonNull(asRead.get(target))
                .filter(read -> !after(read, made).equals(read))
                .flatMap(read -> CircuitBreaker.tryToLock(scope.in(target.environment()), target.name()))
                .ifPresent(current -> {
                    CircuitBreaker changed = after(current, made);
                    changed.store(scope.in(target.environment()), target.name());
                    log(target, current, changed);
                }));
    }

    private static CircuitBreaker after(CircuitBreaker start, List<Call> calls) {
        CircuitBreaker breaker = start;
        for (Call call : calls) {
            breaker = breaker.after(call.outcome(), call.started(), call.ended());
        }
        return breaker;
    }

    private static void log(TargetKey target, CircuitBreaker before, CircuitBreaker after) {
        if ((before.downSince() == null) != (after.downSince() == null)) {
            LOG.log(
                    Level.WARNING,
                    "env=" + target.environment() + " target=" + target.name()
                            + (after.downSince() == null ? " answers again" : " is down, so its jobs are held"));
        }
    }
}

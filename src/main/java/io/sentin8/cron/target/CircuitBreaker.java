package io.sentin8.cron.target;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.callback.Failure;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a target with {@code hold_when_down} has been answering. All nodes share it, in the target's row. The engine
 * never waits for that row: whoever holds it has news of the same target, and more will come.
 *
 * @param failures in a row, of the kinds that mean an outage
 * @param answeredAt when a call began that was answered; kept up only until it is past the last failure
 * @param probeAt while it is down: when the next call may go
 */
public record CircuitBreaker(
        int failures,
        Instant failedAt,
        Instant answeredAt,
        @Nullable Instant downSince,
        @Nullable Instant probeAt,
        Instant recoveredAt) {
    private static final CircuitBreaker NONE =
            new CircuitBreaker(0, Instant.EPOCH, Instant.EPOCH, null, null, Instant.EPOCH);
    private static final int FAILURES_UNTIL_DOWN = 3;
    private static final Duration FIRST_PROBE = Duration.ofSeconds(1);
    private static final Duration RAREST_PROBE = Duration.ofSeconds(30);

    /** A connection that dies in mid-call is the first that an owner's crash shows. */
    private static final Set<String> SIGNS = Stream.of(Failure.CONNECT_FAILURE, Failure.TIMEOUT, Failure.DECODE_FAILURE)
            .map(Words::of)
            .collect(Collectors.toUnmodifiableSet());

    /** After an outage a node starts with this between calls, halves it every two seconds, and lifts it after twenty. */
    private static final Duration FIRST_PACE = Duration.ofMillis(200);

    private static final double HALVING_MILLIS = 2_000;
    private static final Duration RAMP = Duration.ofSeconds(20);

    private static final String READ =
            "select * from cron.target where env = cron.env() and name = ? and hold_when_down";
    private static final String CLAIM_PROBE = """
            update cron.target set probe_at = ?
            where env = cron.env()
              and name = (select name from cron.target where env = cron.env() and name = ? and probe_at <= ? for update skip locked)""";
    private static final String STORE = """
            update cron.target set failures = ?, failed_at = ?, answered_at = ?, down_since = ?, probe_at = ?, recovered_at = ?
            where env = cron.env() and name = ?""";

    static CircuitBreaker from(Row row) {
        Function<String, Instant> time = column -> requireNonNullElse(row.instantOrNull(column), Instant.EPOCH);
        return new CircuitBreaker(
                row.integer("failures"),
                time.apply("failed_at"),
                time.apply("answered_at"),
                row.instantOrNull("down_since"),
                row.instantOrNull("probe_at"),
                time.apply("recovered_at"));
    }

    /** Empty if the target holds no more. */
    public static Optional<CircuitBreaker> of(Tx tx, String target) {
        return tx.sql().first(READ, CircuitBreaker::from, target);
    }

    /** As it is by now, and locked; empty if another transaction is changing it. */
    public static Optional<CircuitBreaker> tryToLock(Tx tx, String target) {
        return tx.sql().first(READ + " for update skip locked", CircuitBreaker::from, target);
    }

    /** A target that was put anew may be another server. */
    static void forget(Tx tx, String target) {
        NONE.store(tx, target);
    }

    public void store(Tx tx, String target) {
        tx.sql().execute(STORE, failures, failedAt, answeredAt, downSince, probeAt, recoveredAt, target);
    }

    /** Takes the turn to probe. A probe that takes very long loses it, since the owner may be back and busy with that job. */
    public static boolean claimProbe(Tx tx, String target, Instant now, Duration lease) {
        return tx.sql()
                        .execute(
                                CLAIM_PROBE,
                                now.plus(Collections.min(List.of(lease, RAREST_PROBE.plusSeconds(5)))),
                                target,
                                now)
                == 1;
    }

    /** No connection, no whole reply, or a gateway with nothing behind it. */
    public static boolean isSign(@Nullable String reason, @Nullable Integer httpStatus) {
        return reason != null
                && (SIGNS.contains(reason) || (httpStatus != null && httpStatus >= 502 && httpStatus <= 504));
    }

    public static boolean isSign(Outcome outcome) {
        return outcome instanceof Outcome.Failed failed && isSign(Words.of(failed.reason()), failed.httpStatus());
    }

    public CircuitBreaker after(Outcome outcome, Instant started, Instant ended) {
        boolean answered = !isSign(outcome)
                && (outcome instanceof Outcome.Succeeded
                        || (outcome instanceof Outcome.Failed failed && failed.httpStatus() != null));
        if (downSince == null) {
            return answered ? afterAnswer(started) : isSign(outcome) ? afterFailure(ended) : this;
        }
        if (!started.isAfter(downSince)) {
            return this; // no probe, but a call from before
        }
        if (answered) {
            return new CircuitBreaker(0, failedAt, started, null, null, ended);
        }
        Duration wait = Collections.min(List.of(
                RAREST_PROBE,
                FIRST_PROBE.plus(Duration.between(downSince, ended).dividedBy(10))));
        return new CircuitBreaker(failures, ended, answeredAt, downSince, ended.plus(wait), recoveredAt);
    }

    /** A target that is well costs no write. */
    private CircuitBreaker afterAnswer(Instant started) {
        return failures == 0 && (failedAt.equals(Instant.EPOCH) || answeredAt.isAfter(failedAt.plusMillis(1)))
                ? this
                : new CircuitBreaker(
                        0, failedAt, started.isAfter(answeredAt) ? started : answeredAt, null, null, recoveredAt);
    }

    private CircuitBreaker afterFailure(Instant ended) {
        boolean down = failures + 1 >= FAILURES_UNTIL_DOWN;
        return new CircuitBreaker(
                failures + 1,
                ended,
                answeredAt,
                down ? ended : null,
                down ? ended.plus(FIRST_PROBE) : null,
                recoveredAt);
    }

    /** The least time between one node's calls, so that a backlog does not knock the target over again. */
    Duration pace(Instant now) {
        if (downSince != null || recoveredAt.plus(RAMP).isBefore(now)) {
            return Duration.ZERO;
        }
        long since = Math.max(0, Duration.between(recoveredAt, now).toMillis());
        return Duration.ofNanos((long) (FIRST_PACE.toNanos() / Math.pow(2, since / HALVING_MILLIS)));
    }
}

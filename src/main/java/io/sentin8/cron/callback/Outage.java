package io.sentin8.cron.callback;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.tenant.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a target with {@code hold_when_down} has been answering. All nodes share it, in the target's row.
 *
 * @param failures in a row, of the kinds that mean an outage
 * @param probeAt while it is down: when the next call may go
 * @param answeredAt its first answer after its last failure
 */
public record Outage(
        int failures,
        @Nullable Instant downSince,
        @Nullable Instant probeAt,
        @Nullable Instant answeredAt,
        @Nullable Instant recoveredAt) {
    private static final int FAILURES_UNTIL_DOWN = 3;
    private static final Duration FIRST_PROBE = Duration.ofSeconds(1);
    private static final Duration RAREST_PROBE = Duration.ofSeconds(30);

    /** After an outage a node starts with this between calls, halves it every two seconds, and lifts it after twenty. */
    private static final Duration FIRST_PACE = Duration.ofMillis(200);

    private static final double HALVING_MILLIS = 2_000;
    private static final Duration RAMP = Duration.ofSeconds(20);

    /** The engine never waits for the row. Whoever holds it has news of the same target, and more will come. */
    private static final String UNLESS_BUSY =
            " where name = (select name from cron.target where name = ? and hold_when_down %s for update skip locked)";

    private static final String CLAIM_PROBE =
            "update cron.target set probe_at = ?" + UNLESS_BUSY.formatted("and probe_at <= ?");
    private static final String SET =
            "update cron.target set failures = ?, down_since = ?, probe_at = ?, answered_at = ?, recovered_at = ?";
    private static final String READ = "select * from cron.target where name = ? and hold_when_down";

    static Outage from(Row row) {
        return new Outage(
                row.integer("failures"),
                row.instantOrNull("down_since"),
                row.instantOrNull("probe_at"),
                row.instantOrNull("answered_at"),
                row.instantOrNull("recovered_at"));
    }

    /** Empty if the target holds no more. */
    public static Optional<Outage> of(Tx tx, String target) {
        return tx.sql().first(READ, Outage::from, target);
    }

    /** Changes the stored state as it is by now, unless another transaction is doing so. */
    public static void update(
            Tx tx, String target, UnaryOperator<Outage> change, BiConsumer<Outage, Outage> afterwards) {
        tx.sql().first(READ + " for update skip locked", Outage::from, target).ifPresent(old -> {
            Outage changed = change.apply(old);
            changed.store(tx, target);
            afterwards.accept(old, changed);
        });
    }

    /** A target that was put anew may be another server. */
    static void forget(Tx tx, String target) {
        new Outage(0, null, null, null, null).store(tx, target);
    }

    private void store(Tx tx, String target) {
        tx.sql().execute(SET + " where name = ?", failures, downSince, probeAt, answeredAt, recoveredAt, target);
    }

    /** Takes the turn to probe, which no other gets until this one has ended or its lease has. */
    public static boolean claimProbe(Tx tx, String target, Instant now, Instant leaseEnd) {
        return tx.sql().execute(CLAIM_PROBE, leaseEnd, target, now) == 1;
    }

    /** No connection, no reply in time, or a gateway with nothing behind it. A connection that dies in mid-call counts too. */
    public static boolean isSign(@Nullable String reason, @Nullable Integer httpStatus) {
        return reason != null
                && (reason.matches("connect_failure|timeout|decode_failure")
                        || (httpStatus != null && httpStatus >= 502 && httpStatus <= 504));
    }

    public static boolean isSign(Outcome outcome) {
        return outcome instanceof Outcome.Failed failed && isSign(Words.of(failed.reason()), failed.httpStatus());
    }

    public Outage after(Outcome outcome, Instant started, Instant ended) {
        if (isSign(outcome) && downSince == null) {
            boolean down = failures + 1 >= FAILURES_UNTIL_DOWN;
            return new Outage(
                    failures + 1, down ? ended : null, down ? ended.plus(FIRST_PROBE) : null, answeredAt, recoveredAt);
        }
        if (outcome instanceof Outcome.Succeeded
                || (outcome instanceof Outcome.Failed failed && failed.httpStatus() != null && !isSign(outcome))) {
            return failures == 0 ? this : new Outage(0, null, null, ended, downSince == null ? recoveredAt : ended);
        }
        if (downSince == null || !started.isAfter(downSince)) {
            return this; // no probe, but a call from before
        }
        Duration wait = Collections.min(List.of(
                RAREST_PROBE,
                FIRST_PROBE.plus(Duration.between(downSince, ended).dividedBy(10))));
        return new Outage(failures, downSince, ended.plus(wait), answeredAt, recoveredAt);
    }

    /** The least time between one node's calls, so that a backlog does not knock the target over again. */
    Duration pace(Instant now) {
        if (recoveredAt == null || downSince != null || recoveredAt.plus(RAMP).isBefore(now)) {
            return Duration.ZERO;
        }
        long since = Math.max(0, Duration.between(recoveredAt, now).toMillis());
        return Duration.ofNanos((long) (FIRST_PACE.toNanos() / Math.pow(2, since / HALVING_MILLIS)));
    }
}

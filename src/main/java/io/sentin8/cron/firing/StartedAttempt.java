package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Callback;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.job.OpenJob;
import io.sentin8.cron.job.Origin;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.target.Route;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;

/**
 * An attempt whose job has moved to running. It is sent once that move has committed.
 *
 * @param awaitedFrom when a job or a slot of its schedule may be waiting for it to end
 * @param notBefore its due time, on the scale of {@link System#nanoTime()}
 * @param latestEnd on the same scale: shortly before the lease runs out
 */
record StartedAttempt(
        Origin origin,
        UUID leaseToken,
        int number,
        Rules rules,
        Route route,
        Payload payload,
        Instant awaitedFrom,
        long notBefore,
        long latestEnd,
        Permits.Permit permit) {

    static StartedAttempt of(
            LockedSchedule schedule, OpenJob job, Payload payload, Permits.Permit permit, long notBefore) {
        return new StartedAttempt(
                job.origin(),
                job.lease().orElseThrow().token(),
                job.attempts().size() + 1,
                schedule.rules(),
                schedule.route().orElse(Route.NONE),
                payload,
                schedule.queued() > 0
                        ? Instant.MIN
                        : schedule.nextOverlapCheck().orElse(Instant.MAX),
                notBefore,
                notBefore + schedule.rules().timeout().toNanos() + Tuning.LEASE_MARGIN.toNanos() / 2,
                permit);
    }

    /** If so, it goes back to pending, unsent. */
    boolean hasWaitedTooLong(long nanos) {
        return nanos - notBefore > Tuning.LONGEST_WAIT_TO_SEND.toNanos();
    }

    Callback callback() {
        Map<String, String> headers = Map.of(
                "Idempotency-Key",
                '"' + origin.idempotencyKey() + '"',
                "Cron-Job-Id",
                origin.id().toString(),
                "Cron-Attempt",
                String.valueOf(number),
                "traceparent",
                traceParent());
        long now = System.nanoTime();
        long deadline = now + Math.min(rules.timeout().toNanos(), latestEnd - now);
        return new Callback(
                rules.url().orElseThrow(),
                route.equals(Route.NONE) ? null : route.audience(),
                route.hold() != null,
                headers,
                () -> Json.bytes(origin.envelope(payload)),
                deadline);
    }

    /** One trace for a job with all its attempts and replays, and a span for each attempt. Owners may sample it. */
    private String traceParent() {
        return "00-" + origin.firstJobId().toString().replace("-", "") + "-"
                + HexFormat.of().toHexDigits(leaseToken.getLeastSignificantBits()) + "-01";
    }

    Result result(Outcome outcome, Instant endedAt) {
        return new Result(
                origin,
                leaseToken,
                outcome,
                route.hold() == null ? null : route.target(),
                endedAt,
                System.nanoTime(),
                endedAt.plus(Tuning.URGENT_WITHIN).isAfter(awaitedFrom));
    }
}

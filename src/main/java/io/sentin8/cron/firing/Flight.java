package io.sentin8.cron.firing;

import io.sentin8.cron.callback.Callback;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.callback.Route;
import io.sentin8.cron.job.Origin;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.schedule.Rules;
import io.sentin8.cron.tenant.Environment;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An attempt whose job has moved to running. It is sent once that move has committed.
 *
 * @param recordBy when another node may judge the schedule's next slot by this job
 * @param notBefore its due time, on the scale of {@link System#nanoTime()}
 * @param latestEnd on the same scale: shortly before the lease runs out
 */
record Flight(
        Environment environment,
        Origin origin,
        UUID leaseToken,
        int attempt,
        Rules rules,
        @Nullable Route route,
        Payload payload,
        Instant recordBy,
        long notBefore,
        long latestEnd,
        Permits.Permit permit) {

    Callback callback() {
        Map<String, String> headers = Map.of(
                "Idempotency-Key",
                '"' + origin.idempotencyKey() + '"',
                "Cron-Job-Id",
                origin.id().toString(),
                "Cron-Attempt",
                String.valueOf(attempt),
                "traceparent",
                traceParent());
        long now = System.nanoTime();
        long deadline = now + Math.min(rules.timeout().toNanos(), latestEnd - now);
        return new Callback(
                rules.url().orElseThrow(),
                route,
                headers,
                () -> Json.bytes(origin.envelope(environment, payload)),
                deadline);
    }

    /** One trace for a job with all its attempts and replays, and a span for each attempt. Owners may sample it. */
    private String traceParent() {
        return "00-" + origin.firstJobId().toString().replace("-", "") + "-"
                + HexFormat.of().toHexDigits(leaseToken.getLeastSignificantBits()) + "-01";
    }

    Result result(Outcome outcome, Instant endedAt) {
        return new Result(
                environment,
                origin.scheduleId(),
                origin.id(),
                leaseToken,
                outcome,
                route == null || route.hold() == null ? null : route.target(),
                endedAt,
                System.nanoTime(),
                endedAt.plus(Recorder.GIVE_WAY).plusMillis(500).isAfter(recordBy));
    }
}

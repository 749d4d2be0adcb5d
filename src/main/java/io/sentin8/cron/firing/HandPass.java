package io.sentin8.cron.firing;

import io.sentin8.cron.identity.BearerSource;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** One pass by hand: all that is due now, through to the recorded ends of its calls. */
final class HandPass {
    private final Tick tick;
    private final SendQueue sendQueue;
    private final BearerSource bearers;
    private final Recorder recorder;
    private final Results results;
    private final Instant until;

    /** The schedule of each attempt that the pass still waits for, by lease token. */
    private final Map<UUID, UUID> awaited = new HashMap<>();

    private int enqueued;
    private int errors;

    HandPass(Tick tick, SendQueue sendQueue, BearerSource bearers, Recorder recorder, Results results, Instant until) {
        this.tick = tick;
        this.sendQueue = sendQueue;
        this.bearers = bearers;
        this.recorder = recorder;
        this.results = results;
        this.until = until;
        tick.endBackoffs();
    }

    /** Answers whether there may be more to do. A call that has just ended may have freed the job behind it. */
    boolean step() {
        sendQueue.step();
        boolean wasWaiting = !awaited.isEmpty() || bearers.isFetching();
        Optional<Batch> batch = tick.runBatch(until, false);
        batch.ifPresent(this::count);
        if (results.holdsAny()) {
            count(recorder.storeBatch());
        }
        Set<UUID> unrecordable = recorder.setAside().now();
        awaited.entrySet().removeIf(call -> !results.awaits(call.getKey()) || unrecordable.contains(call.getValue()));
        return batch.isPresent() || wasWaiting || bearers.isFetching();
    }

    private void count(Batch batch) {
        enqueued += batch.enqueued();
        errors += batch.errors();
        batch.started()
                .forEach(attempt ->
                        awaited.put(attempt.leaseToken(), attempt.origin().scheduleId()));
    }

    Engine.Pass outcome() {
        return new Engine.Pass(enqueued, errors);
    }
}

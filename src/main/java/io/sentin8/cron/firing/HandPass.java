package io.sentin8.cron.firing;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** One pass by hand: all that is due now, through to the recorded ends of its calls. */
final class HandPass {
    private final Lookout lookout;
    private final Tick tick;
    private final Batches batches;
    private final Recorder recorder;
    private final Results results;
    private final Instant until;

    /** The schedule of each attempt that the pass still waits for, by lease token. */
    private final Map<UUID, UUID> awaited = new HashMap<>();

    private int enqueued;
    private int errors;

    HandPass(Lookout lookout, Tick tick, Batches batches, Recorder recorder, Results results, Instant until) {
        this.batches = batches;
        this.tick = tick;
        this.recorder = recorder;
        this.results = results;
        this.until = until;
        this.lookout = lookout;
        tick.endRests();
        lookout.surveyAll();
    }

    /** Answers whether there may be more to do. A call that has just ended may have freed the job behind it. */
    boolean step() {
        boolean wasWaiting = !awaited.isEmpty();
        lookout.surveyChanged();
        Optional<Batch> batch = tick.runBatch(batches, until, Duration.ZERO);
        batch.ifPresent(this::count);
        if (results.holdsAny()) {
            count(recorder.storeBatch());
        }
        Set<UUID> unrecordable = recorder.setAside().now();
        awaited.entrySet().removeIf(call -> !results.awaits(call.getKey()) || unrecordable.contains(call.getValue()));
        return batch.isPresent() || wasWaiting;
    }

    private void count(Batch batch) {
        enqueued += batch.enqueued();
        errors += batch.errors();
        batch.flights()
                .forEach(flight ->
                        awaited.put(flight.leaseToken(), flight.origin().scheduleId()));
    }

    Engine.Pass outcome() {
        return new Engine.Pass(enqueued, errors);
    }
}

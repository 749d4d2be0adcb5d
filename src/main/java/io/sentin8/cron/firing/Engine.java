package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.callback.Courier;
import io.sentin8.cron.callback.Outcome;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.tenant.Environment;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The fire path of one node, put together: it starts, ticks by hand, and stops in order. */
public final class Engine {
    private static final Logger LOG = System.getLogger(Engine.class.getName());
    private static final Duration POLL = Duration.ofMillis(2);
    private static final Duration LONGEST_PASS = Duration.ofSeconds(60);
    private static final Duration LAST_RESULTS = Duration.ofSeconds(5);

    /** For so long after the tick had more to do at once, sending comes before recording. */
    private static final long BURST_NANOS = TimeUnit.MILLISECONDS.toNanos(150);

    /** What one pass by hand did: the jobs that it made, and the schedules that it could not advance. */
    public record Pass(int enqueued, int errors) {}

    private final Settings settings;
    private final InstantSource clock;
    private final Courier courier;
    private final Results results = new Results();
    private final Lookout lookout;
    private final Tick tick;
    private final Batches batches;
    private final Runway runway;
    private final Recorder recorder;
    private final Loop looking;
    private final Loop ticking;
    private final Loop helping;
    private final Loop sending;
    private final Loop recording;
    private final EngineHealth health;
    private volatile long burstUntil = System.nanoTime();
    private final AtomicBoolean helpWanted = new AtomicBoolean();
    private volatile boolean stopping;

    public Engine(Settings settings, Database database, InstantSource clock, Courier courier) {
        this.settings = settings;
        this.clock = clock;
        this.courier = courier;
        lookout = new Lookout(database, clock, settings.tick(), this::noteDue);
        batches = new Batches(database, clock, results);
        tick = new Tick(
                clock,
                new Permits(courier.bearers(), this::wakeTick),
                results,
                this::dispatch,
                this::noteChange,
                this::callForHelp);
        runway = new Runway(courier, this::ended);
        recorder = new Recorder(database, clock, results, this::noteDue);
        looking = new Loop("lookout", lookout::step);
        ticking = new Loop("ticker", this::tickOnce);
        helping = new Loop("ticker's helper", this::help);
        sending = new Loop("sender", runway::step);
        recording = new Loop("recorder", () -> recorder.step(isInBurst()));
        health = new EngineHealth(
                settings,
                clock,
                settings.ticker() ? List.of(looking, ticking, sending, recording) : List.of(sending, recording),
                results);
    }

    /** Whatever can wait should, while this is so. */
    public boolean isInBurst() {
        return burstUntil - System.nanoTime() > 0;
    }

    /** Starts whatever is not running. Every node sends and records, because any can be ticked by hand. */
    public void keepRunning(Executor executor) {
        sending.keepRunning(executor);
        recording.keepRunning(executor);
        if (settings.ticker()) {
            ticking.keepRunning(executor);
            helping.keepRunning(executor);
            looking.keepRunning(executor);
        }
    }

    public void noteChange(Environment environment) {
        lookout.noteChange(environment);
        looking.wake();
    }

    private void noteDue(List<Agenda.Entry> entries) {
        if (!entries.isEmpty()) {
            tick.noteDue(entries);
            ticking.wake();
        }
    }

    private void wakeTick() {
        ticking.wake();
    }

    private void callForHelp() {
        helpWanted.set(true);
        helping.wake();
    }

    /** Works only while there is more than one thread can do. What it leaves, the ticker must hear of. */
    private Duration help() {
        if (!helpWanted.getAndSet(false)) {
            return Duration.ofMinutes(1);
        }
        try {
            helpWanted.compareAndSet(false, tickOnce().isZero());
            return Duration.ZERO;
        } finally {
            ticking.wake();
        }
    }

    private Duration tickOnce() {
        Duration sleep = tick.step(batches);
        if (sleep.isZero()) {
            burstUntil = System.nanoTime() + BURST_NANOS;
        }
        return sleep;
    }

    private void dispatch(List<Flight> flights) {
        results.expect(flights);
        if (runway.add(flights)) {
            sending.wake();
        }
    }

    /** Only the first outcome of a flight counts. */
    private void ended(Flight flight, Outcome outcome) {
        if (flight.permit().giveBack() && results.add(flight.result(outcome, clock.instant()))) {
            recording.wake();
        }
    }

    /** Does all that is due now, and waits until its calls have ended and are recorded, for a minute at most. */
    public Pass tickByHand() {
        HandPass pass = new HandPass(lookout, tick, batches, recorder, results, clock.instant());
        repeat(LONGEST_PASS, () -> {
            runway.step();
            boolean wasFetching = courier.bearers().isFetching();
            return !stopping && (pass.step() || wasFetching || courier.bearers().isFetching());
        });
        return pass.outcome();
    }

    public EngineHealth health() {
        return health;
    }

    /** The schedules that cannot be fired. */
    public SetAside unfired() {
        return batches.setAside();
    }

    /** The schedules whose results cannot be stored. */
    public SetAside unrecorded() {
        return recorder.setAside();
    }

    /** Stops claiming, gives the calls under way their time, and hands the rest back without spending a retry. */
    public void stop() {
        stopping = true;
        Stream.of(looking, ticking, helping, sending, recording).forEach(Loop::stop);
        repeat(LAST_RESULTS, () -> ticking.isRunning() || helping.isRunning());
        repeat(settings.shutdown(), this::recordWhatIsLeft);
        repeat(LAST_RESULTS, () -> {
            courier.abandonAll();
            return recordWhatIsLeft();
        });
    }

    private boolean recordWhatIsLeft() {
        runway.step();
        try {
            if (results.holdsAny()) {
                recorder.storeBatch();
            }
        } catch (RuntimeException failure) {
            LOG.log(Level.DEBUG, "Results cannot be stored yet", failure);
        }
        return !results.awaitsNone();
    }

    private static void repeat(Duration most, BooleanSupplier stepAndAskForMore) {
        long end = System.nanoTime() + most.toNanos();
        while (stepAndAskForMore.getAsBoolean() && end - System.nanoTime() > 0) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}

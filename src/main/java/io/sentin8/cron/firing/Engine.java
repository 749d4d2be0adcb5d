package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.callback.CallbackClient;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.job.Due;
import io.sentin8.cron.schedule.DuePoll;
import io.sentin8.cron.schedule.LockedSchedule;
import io.sentin8.cron.schedule.SetAside;
import io.sentin8.cron.settings.Settings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The fire path of one node, put together. It starts, ticks by hand, and stops in order.
 *
 * <ol>
 *   <li>The {@link DuePoller} learns what will soon be due. So does {@link #noteDue}, from this node's own commits.
 *   <li>The {@link Tick} sleeps until then, and runs a {@link DueBatch}, which locks the schedules.
 *   <li>In that transaction the {@link JobStarter} has each {@link LockedSchedule} make its slot's job, and starts it.
 *   <li>After the commit the {@link SendQueue} makes the call, at its due time.
 *   <li>The {@link Recorder} locks the schedule again, and stores the result.
 * </ol>
 *
 * If no result comes before the job's lease ends, as when a node dies, any node's {@link DueBatch} rescues the job.
 */
public final class Engine {
    private static final Logger LOG = System.getLogger(Engine.class.getName());
    private static final Duration POLL = Duration.ofMillis(2);
    private static final Duration LONGEST_PASS = Duration.ofSeconds(60);
    private static final Duration LAST_RESULTS = Duration.ofSeconds(5);

    /** What one pass by hand did: the jobs that it made, and the schedules that it could not advance. */
    public record Pass(int enqueued, int errors) {}

    private final Settings settings;
    private final Database database;
    private final InstantSource clock;
    private final CallbackClient callbacks;
    private final Burst burst = new Burst();
    private final Results results = new Results();
    private final DuePoller poller;
    private final Tick tick;
    private final SendQueue sendQueue;
    private final Recorder recorder;
    private final EngineHealth health;
    private final AtomicInteger passesByHand = new AtomicInteger();
    private volatile boolean stopping;

    public Engine(Settings settings, Database database, InstantSource clock, CallbackClient callbacks) {
        this.settings = settings;
        this.database = database;
        this.clock = clock;
        this.callbacks = callbacks;
        recorder = new Recorder(new Batches(database, clock, results), results, burst);
        sendQueue = new SendQueue(callbacks, clock, results, recorder);
        tick = new Tick(
                clock,
                DuePoller.horizon(settings.tick()),
                new Batches(database, clock, results),
                callbacks.bearers(),
                results,
                sendQueue,
                burst);
        poller = new DuePoller(new DuePoll(database, clock), settings.tick(), tick);
        health = new EngineHealth(
                settings,
                clock,
                settings.ticker()
                        ? List.of(poller.loop, tick.loop, sendQueue.loop, recorder.loop)
                        : List.of(sendQueue.loop, recorder.loop),
                results);
    }

    /** Starts whatever is not running. Every node sends and records, because any can be ticked by hand. */
    public void keepRunning(Executor executor) {
        Stream.of(sendQueue.loop, recorder.loop, recorder.secondLoop).forEach(loop -> loop.keepRunning(executor));
        if (settings.ticker()) {
            Stream.of(tick.loop, tick.secondLoop, poller.loop).forEach(loop -> loop.keepRunning(executor));
        }
    }

    public void noteDue(Due.News news) {
        if (settings.ticker() || passesByHand.get() > 0) {
            tick.noteDue(news.all());
        }
    }

    /** Does all that is due now, and waits until its calls have ended and are recorded, for a minute at most. */
    public Pass tickByHand() {
        passesByHand.incrementAndGet();
        try {
            HandPass pass = new HandPass(tick, sendQueue, callbacks.bearers(), recorder, results, clock.instant());
            tick.noteDue(new DuePoll(database, clock).within(Duration.ZERO)); // a first poll leaves nothing out
            repeat(LONGEST_PASS, () -> !stopping && pass.step());
            return pass.outcome();
        } finally {
            passesByHand.decrementAndGet();
        }
    }

    public Burst burst() {
        return burst;
    }

    public EngineHealth health() {
        return health;
    }

    /** The schedules that cannot be fired. */
    public SetAside unfired() {
        return tick.setAside();
    }

    /** The schedules whose results cannot be stored. */
    public SetAside unrecorded() {
        return recorder.setAside();
    }

    /** Stops claiming, gives the calls under way their time, and hands the rest back without spending a retry. */
    public void stop() {
        stopping = true;
        Stream.of(poller.loop, tick.loop, tick.secondLoop, sendQueue.loop, recorder.loop, recorder.secondLoop)
                .forEach(Loop::stop);
        repeat(LAST_RESULTS, () -> tick.loop.isRunning() || tick.secondLoop.isRunning());
        repeat(settings.shutdown(), this::recordWhatIsLeft);
        repeat(LAST_RESULTS, () -> {
            callbacks.abandonAll();
            return recordWhatIsLeft();
        });
    }

    private boolean recordWhatIsLeft() {
        sendQueue.step();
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

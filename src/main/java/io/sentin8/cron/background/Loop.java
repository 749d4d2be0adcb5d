package io.sentin8.cron.background;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats a step on one thread, sleeping as long as the step says or until woken. No failure of a step ends it. */
public final class Loop {
    private static final Logger LOG = System.getLogger(Loop.class.getName());
    private static final Duration AFTER_FAILURE = Duration.ofMillis(250);

    private final String name;
    private final Supplier<Duration> step;
    private final AtomicBoolean running = new AtomicBoolean();
    private final Semaphore alarm = new Semaphore(0);
    private volatile boolean stopped;
    private volatile long lastSuccess = System.nanoTime();
    private volatile long lastEnd = lastSuccess;
    private volatile @Nullable Throwable failure;

    public Loop(String name, Supplier<Duration> step) {
        this.name = name;
        this.step = step;
    }

    /** Starts the loop, or starts it again if its thread was lost. */
    public void keepRunning(Executor executor) {
        if (!stopped && running.compareAndSet(false, true)) {
            try {
                executor.execute(this::run);
            } catch (RuntimeException refused) {
                running.set(false);
                throw refused;
            }
        }
    }

    public void wake() {
        if (alarm.availablePermits() == 0) {
            alarm.release();
        }
    }

    /** The step in hand is finished. */
    public void stop() {
        stopped = true;
        wake();
    }

    public boolean isRunning() {
        return running.get();
    }

    /** How long ago a step last ended well. */
    public Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastSuccess);
    }

    /** How long ago a step last ended, well or not. */
    public Duration sinceLastStep() {
        return Duration.ofNanos(System.nanoTime() - lastEnd);
    }

    /** Of the last step. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    public String name() {
        return name;
    }

    private void run() {
        try {
            while (!stopped) {
                if (alarm.tryAcquire(stepOrRecover().toNanos(), TimeUnit.NANOSECONDS)) {
                    alarm.drainPermits();
                }
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } finally {
            running.set(false);
        }
    }

    /** Logs the start and the end of a run of failures, rather than each. */
    private Duration stepOrRecover() {
        try {
            Duration sleep = step.get();
            if (failure != null) {
                LOG.log(Level.WARNING, "The " + name + " works again");
            }
            failure = null;
            lastSuccess = System.nanoTime();
            return sleep;
        } catch (RuntimeException | Error thrown) {
            LOG.log(failure != null ? Level.DEBUG : Level.WARNING, "The " + name + " failed, and keeps trying", thrown);
            failure = thrown;
            return AFTER_FAILURE;
        } finally {
            lastEnd = System.nanoTime();
        }
    }
}

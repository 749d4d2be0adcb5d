package io.sentin8.cron.identity;

import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;

/** What a file or a URL holds, read again as it ages. While that fails, the last good value stands. */
final class Followed<T> {
    private static final Logger LOG = System.getLogger(Followed.class.getName());
    private static final long FILE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long URL_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** A value that is older is not used before it has been read again, since it may have been withdrawn long ago. */
    private static final long STALE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long LEAST_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final String setting;
    private final Callable<String> source;
    private final Function<String, T> parser;
    private final boolean remote;
    private volatile T value;
    private volatile long readAt;
    private volatile boolean failing;
    private String text = "";
    private CompletableFuture<Void> reading = CompletableFuture.completedFuture(null);

    private Followed(String setting, Callable<String> source, Function<String, T> parser, boolean remote, T first) {
        this.setting = setting;
        this.source = source;
        this.parser = parser;
        this.remote = remote;
        value = first;
        readAt = System.nanoTime() - STALE_NANOS;
    }

    /** It must be good now, since a node that started without it would refuse every caller. */
    static <T> Followed<T> file(String setting, Path file, Function<String, T> parser) {
        try {
            return new Followed<>(
                    setting, () -> Files.readString(file), parser, false, parser.apply(Files.readString(file)));
        } catch (IOException | InvalidValue unreadable) {
            throw new StartupRefusal(trouble(setting, unreadable), unreadable);
        }
    }

    /** Its server may be away now, which is no reason not to fire. */
    static <T> Followed<T> remote(String setting, Callable<String> source, Function<String, T> parser, T untilRead) {
        return new Followed<>(setting, source, parser, true, untilRead);
    }

    /** The very same object for as long as the text stays the same. */
    T current() {
        long age = System.nanoTime() - readAt;
        if (age >= (remote ? URL_NANOS : FILE_NANOS)) {
            readAgain(!remote || age >= STALE_NANOS);
        }
        return value;
    }

    /** For a caller that misses something in the current value. */
    T latest() {
        if (!remote || System.nanoTime() - readAt >= LEAST_GAP_NANOS) {
            readAgain(true);
        }
        return value;
    }

    boolean isFailing() {
        return failing;
    }

    /** Nobody waits for a server that did not answer last time. */
    private void readAgain(boolean wait) {
        boolean worthWaiting = wait && !(remote && failing);
        CompletableFuture<Void> read = startReading();
        if (worthWaiting) {
            read.join();
        }
    }

    private synchronized CompletableFuture<Void> startReading() {
        if (reading.isDone()) {
            reading = CompletableFuture.runAsync(
                    this::read,
                    remote
                            ? work -> new DefaultThreadFactory("cron-keys", true)
                                    .newThread(work)
                                    .start()
                            : Runnable::run);
        }
        return reading;
    }

    private void read() {
        try {
            String found = source.call();
            if (!found.equals(text)) {
                value = parser.apply(found);
                text = found;
            }
            if (failing) {
                LOG.log(Level.WARNING, setting + " can be read again");
            }
            failing = false;
        } catch (Exception unreadable) {
            LOG.log(failing ? Level.DEBUG : Level.ERROR, trouble(setting, unreadable) + ". What was read last stands");
            failing = true;
        }
        readAt = System.nanoTime();
    }

    private static String trouble(String setting, Exception failure) {
        return "Cannot read " + setting + ": "
                + (failure instanceof InvalidValue ? "it " + failure.getMessage() : failure);
    }
}

package io.sentin8.cron.launcher;

import java.util.ArrayDeque;
import java.util.Deque;

/** Closes what a command has started, last first, whether the command ends by itself or by a signal. */
public final class Cleanup implements AutoCloseable {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    public Cleanup() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "cleanup"));
    }

    public synchronized <T extends AutoCloseable> T add(T resource) {
        started.push(resource);
        return resource;
    }

    @Override
    public synchronized void close() {
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception failure) {
                System.err.println("sentin8-cron: while stopping: " + failure.getMessage());
            }
        }
    }
}

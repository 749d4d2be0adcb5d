package io.sentin8.cron.testing;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The service's log lines, from its making until it is closed. */
public final class Log extends java.util.logging.Handler implements AutoCloseable {
    private final java.util.logging.Logger logger = java.util.logging.Logger.getLogger("io.sentin8.cron");
    private final List<String> lines = new CopyOnWriteArrayList<>();

    public Log() {
        logger.addHandler(this);
    }

    public List<String> lines() {
        return List.copyOf(lines);
    }

    @Override
    public void publish(java.util.logging.LogRecord line) {
        lines.add(line.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
    }
}

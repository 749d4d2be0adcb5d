package io.sentin8.cron.launcher;

import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;

/** Drops the notes of Payara's web container, whose level Payara raises whatever {@code logging.properties} says. */
public final class QuietServer implements Filter {
    @Override
    public boolean isLoggable(LogRecord record) {
        return record.getLevel().intValue() >= Level.WARNING.intValue()
                || !"jakarta.enterprise.web".equals(record.getLoggerName());
    }
}

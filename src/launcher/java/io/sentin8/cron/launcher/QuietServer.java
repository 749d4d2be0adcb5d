package io.sentin8.cron.launcher;

import java.io.IOException;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;

/**
 * Drops the notes of Payara's web container, whose level Payara raises whatever {@code logging.properties} says, and
 * its stack trace for each client that hangs up before an error page.
 */
public final class QuietServer implements Filter {
    @Override
    public boolean isLoggable(LogRecord record) {
        boolean hangUp = record.getThrown() instanceof IOException
                && String.valueOf(record.getMessage()).contains("ErrorPage");
        return (record.getLevel().intValue() >= Level.WARNING.intValue() && !hangUp)
                || !"jakarta.enterprise.web".equals(record.getLoggerName());
    }
}

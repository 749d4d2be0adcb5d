package io.sentin8.cron.launcher;

import java.io.IOException;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.stream.Stream;

/**
 * Drops the notes of Payara's web container, whose level Payara raises whatever {@code logging.properties} says, and
 * its stack trace for each client that hangs up before an error page.
 */
public final class QuietServer implements Filter {
    @Override
    public boolean isLoggable(LogRecord record) {
        boolean note = record.getLevel().intValue() < Level.WARNING.intValue()
                && "jakarta.enterprise.web".equals(record.getLoggerName());
        boolean hangUp = record.getThrown() instanceof IOException failure
                && Stream.of(failure.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("dispatchToErrorPage"));
        return !note && !hangUp;
    }
}

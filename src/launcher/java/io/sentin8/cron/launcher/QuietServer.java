package io.sentin8.cron.launcher;

import java.io.IOException;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Drops the notes of Payara's web container, whose level Payara raises whatever {@code logging.properties} says, and
 * its stack trace for each client that hangs up before an error page.
 */
public final class QuietServer implements Filter {
    /** Of the two records of a hang-up, one has the exception printed into its message. */
    private static final Pattern PRINTED_HANG_UP =
            Pattern.compile("Exception [Pp]rocessing ErrorPage.*\\Rjava\\.io\\.IOException");

    @Override
    public boolean isLoggable(LogRecord record) {
        boolean note = record.getLevel().intValue() < Level.WARNING.intValue()
                && "jakarta.enterprise.web".equals(record.getLoggerName());
        return !note && !isHangUp(record);
    }

    private static boolean isHangUp(LogRecord record) {
        if (record.getThrown() instanceof IOException failure) {
            return Stream.of(failure.getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("dispatchToErrorPage"));
        }
        return PRINTED_HANG_UP.matcher(String.valueOf(record.getMessage())).find();
    }
}

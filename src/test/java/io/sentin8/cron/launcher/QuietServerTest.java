package io.sentin8.cron.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;

class QuietServerTest {
    @Test
    void anErrorPageThatFailsIsLoggedUnlessItsClientHungUp() {
        assertThat(logsErrorPageFailure("java.io.IOException: Connection is closed"))
                .isFalse();
        assertThat(logsErrorPageFailure("java.lang.IllegalStateException: a fault"))
                .isTrue();
    }

    private static boolean logsErrorPageFailure(String exception) {
        LogRecord record = new LogRecord(
                Level.WARNING,
                "org.apache.catalina.core.StandardHostValve@51df1491: Exception Processing "
                        + "ErrorPage[errorCode=0, location=/error]\n" + exception + "\n\tat a.B.c(B.java:1)\n");
        record.setLoggerName("jakarta.enterprise.web");
        return new QuietServer().isLoggable(record);
    }
}

package io.sentin8.cron.background;

import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class LoopTest {
    @Test
    void anErrorEndsNoLoopAndIsKeptAsItsCauseUntilAStepSucceeds() {
        AtomicBoolean broken = new AtomicBoolean(true);
        Loop loop = new Loop("test", () -> {
            if (broken.get()) {
                throw new NoClassDefFoundError("gone");
            }
            return Duration.ofMinutes(1);
        });
        loop.keepRunning(step -> new Thread(step).start());

        assertThat(patiently().until(loop::failure, Optional::isPresent))
                .containsInstanceOf(NoClassDefFoundError.class);
        broken.set(false);
        patiently().until(() -> loop.failure().isEmpty());
        loop.stop();
    }
}

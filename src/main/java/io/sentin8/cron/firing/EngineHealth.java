package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.db.Causes;
import io.sentin8.cron.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a node's fire path works, and if not, why. */
public final class EngineHealth {
    private static final Duration LEAST_SILENCE = Duration.ofSeconds(5);

    /** Whether this node's ticker runs. */
    public record Pulse(
            boolean enabled, boolean alive, @Nullable Instant lastTickAt) {}

    private final Settings settings;
    private final InstantSource clock;
    private final List<Loop> loops;
    private final Results results;
    private final Duration allowedSilence;

    /** The loops are those that must keep going round. */
    EngineHealth(Settings settings, InstantSource clock, List<Loop> loops, Results results) {
        this.settings = settings;
        this.clock = clock;
        this.loops = loops;
        this.results = results;
        allowedSilence = Collections.max(List.of(LEAST_SILENCE, settings.tick().multipliedBy(3)));
    }

    public Pulse pulse() {
        if (!settings.ticker()) {
            return new Pulse(false, false, null);
        }
        Duration silence =
                loops.stream().map(Loop::silence).max(Comparator.naturalOrder()).orElseThrow();
        return new Pulse(
                true,
                silence.compareTo(allowedSilence) < 0,
                clock.instant().minus(silence).truncatedTo(ChronoUnit.MILLIS));
    }

    /** Empty if all is well. */
    public List<String> causes() {
        return Stream.concat(
                        loops.stream()
                                .filter(loop -> loop.silence().compareTo(allowedSilence) >= 0)
                                .map(EngineHealth::cause),
                        results.isStuckFor(allowedSilence)
                                ? Stream.of("No call starts, since too many results wait to be recorded")
                                : Stream.empty())
                .toList();
    }

    private static String cause(Loop loop) {
        return "The " + loop.name() + " "
                + (!loop.isRunning()
                        ? "has no thread"
                        : loop.failure()
                                .map(failure -> "keeps failing: " + Causes.of(failure))
                                .orElse("is waiting, most likely for a lock or a reply of the database"));
    }

    /** Whether a loop neither succeeds nor fails any more: it has lost its thread for good, or hangs in this process. */
    public boolean hangsFor(Duration time) {
        return loops.stream().anyMatch(loop -> loop.sinceLastStep().compareTo(time) > 0);
    }
}

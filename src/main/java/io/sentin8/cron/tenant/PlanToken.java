package io.sentin8.cron.tenant;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sentin8.cron.json.Digest;
import io.sentin8.cron.problem.InvalidValue;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands for all that a dry run would change, down to each thing's version.
 *
 * @param until for a set that keeps growing: the time of the newest member that the dry run saw
 */
public record PlanToken(String digest, @Nullable Instant until) {
    private static final Pattern TEXT = Pattern.compile("([0-9a-f]{32})(?:-(\\d{1,17}))?");

    public static PlanToken of(Environment environment, String action, Object changes) {
        return new PlanToken(Digest.of(List.of(environment, action, changes)), null);
    }

    static PlanToken parse(String text) {
        Matcher parts = TEXT.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new InvalidValue("is not a plan token; pass it exactly as a dry run answered it");
        }
        String micros = parts.group(2);
        return new PlanToken(
                parts.group(1), micros == null ? null : Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS));
    }

    public PlanToken upTo(Instant newest) {
        return new PlanToken(digest, newest);
    }

    @JsonValue
    @Override
    public String toString() {
        return until == null
                ? digest
                : digest + "-" + TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, until));
    }
}

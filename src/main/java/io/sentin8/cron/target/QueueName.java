package io.sentin8.cron.target;

import io.sentin8.cron.json.Formats;
import java.util.Optional;

/** A queue exists as soon as it is named. */
public record QueueName(String name) {
    /** No registered target's name has a colon, and no URL has this scheme. */
    public static final String PREFIX = "queue:";

    public static QueueName parse(String text) {
        return new QueueName(Formats.name(text));
    }

    public static Optional<QueueName> ofTarget(String target) {
        return target.startsWith(PREFIX)
                ? Optional.of(new QueueName(target.substring(PREFIX.length())))
                : Optional.empty();
    }

    /** What its jobs wait for, where a callback's have their target's name. */
    public String target() {
        return PREFIX + name;
    }
}

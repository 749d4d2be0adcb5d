package io.sentin8.cron.job;

import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Environment;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Work that comes due: the earliest of its kind, in one environment. */
public record Due(Work work, Instant at) {
    /** In the order of doing, so that jobs that already wait get permits before new ones. */
    public enum Kind {
        /** Leases of one schedule's jobs have run out. */
        RESCUE,
        /** Pauses are over. */
        RESUME,
        /** One target's or queue's pending jobs may start. */
        START,
        /** Slots have come. */
        CLAIM,
        /** Slots have had no success for too long. */
        DEADLINE
    }

    /** Its subject is the id of the schedule to rescue, or the target whose jobs start; otherwise it is empty. */
    public record Work(Environment environment, Kind kind, String subject) {
        /** If it falls to a queue's workers, and not to the tick. */
        public Optional<QueueName> queue() {
            return kind == Kind.START ? QueueName.ofTarget(subject) : Optional.empty();
        }
    }

    /** What a transaction has made due. Its own node hears of that at the commit, and need not wait for a poll. */
    public static final class News {
        private final Map<Work, Instant> earliest = new HashMap<>();

        public void add(Environment environment, Kind kind, String subject, @Nullable Instant at) {
            if (at != null) {
                earliest.merge(new Work(environment, kind, subject), at, BinaryOperator.minBy(Instant::compareTo));
            }
        }

        public List<Due> all() {
            return earliest.entrySet().stream()
                    .map(due -> new Due(due.getKey(), due.getValue()))
                    .toList();
        }
    }

    /** When a poll is to find a row that is written now. Polls look back only a few seconds. */
    public static @Nullable Instant wakeAt(@Nullable Instant dueAt, Instant now) {
        return dueAt == null || dueAt.isAfter(now) ? dueAt : now;
    }
}

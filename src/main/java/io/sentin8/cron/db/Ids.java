package io.sentin8.cron.db;

import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Version 7 UUIDs that begin with their time to the microsecond, so that an index of ids is an index of time. */
public final class Ids {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final long VERSION = 0x7000;
    private static final long VARIANT = 1L << 63;

    /** Keeps ids of one instant in the order of their making, as under a clock that stands still. */
    private static final AtomicLong COUNTER = new AtomicLong();

    private Ids() {}

    public static UUID random(Instant time) {
        return new UUID(
                timeBits(time), VARIANT | (COUNTER.getAndIncrement() & 0xFFFFF) << 42 | RANDOM.nextLong() >>> 22);
    }

    /** The same id on every node and after any failover. */
    public static UUID derived(UUID parent, Instant time) {
        return new UUID(timeBits(time), parent.getLeastSignificantBits());
    }

    /** Below every id of that time or later. */
    public static UUID lowest(Instant time) {
        return new UUID(timeBits(time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time), 0);
    }

    /** To the millisecond. */
    public static Instant madeAt(UUID id) {
        return Instant.ofEpochMilli(id.getMostSignificantBits() >>> 16);
    }

    private static long timeBits(Instant time) {
        return time.toEpochMilli() << 16 | VERSION | time.getLong(ChronoField.MICRO_OF_SECOND) % 1_000;
    }
}

package io.sentin8.cron.schedule;

import io.sentin8.cron.tenant.Environment;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Schedules on which a transaction has failed. They are left alone for a while, so that they stop no others. */
public final class SetAside {
    private static final Logger LOG = System.getLogger(SetAside.class.getName());
    private static final Duration WHILE = Duration.ofSeconds(10);

    private final InstantSource clock;
    private final Map<UUID, Instant> until = new ConcurrentHashMap<>();

    public SetAside(InstantSource clock) {
        this.clock = clock;
    }

    public Set<UUID> now() {
        until.values().removeIf(clock.instant()::isAfter);
        return Set.copyOf(until.keySet());
    }

    /** Answers whether the failed transaction had just one schedule, which must then be the cause. */
    public boolean blameIfAlone(Map<UUID, Environment> suspects, RuntimeException failure) {
        if (suspects.size() != 1) {
            return false;
        }
        UUID culprit = suspects.keySet().iterator().next();
        until.put(culprit, clock.instant().plus(WHILE));
        LOG.log(
                Level.ERROR,
                "env=" + suspects.get(culprit) + " schedule_id=" + culprit
                        + " cannot be advanced; it is tried again in 10 s",
                failure);
        return true;
    }
}

package io.sentin8.cron.schedule;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.sentin8.cron.db.BatchQuery;
import io.sentin8.cron.db.Row;
import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.Rules;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What firing needs of a schedule's own row. That seldom changes, so a node keeps it parsed for as long as the stamp in
 * the schedule's state stays the same.
 *
 * @param smallPayload null if the payload is read only when a call needs it
 * @param generationSeen of the state, when it was last read
 */
record FiringRules(
        long stamp,
        String name,
        ScheduleStatus status,
        @Nullable Pause pause,
        Rules rules,
        PayloadRef payload,
        @Nullable Payload smallPayload,
        AtomicLong generationSeen) {
    private static final int SMALL_PAYLOAD_BYTES = 2_048;
    private static final int CACHE_BYTES = 48 << 20;
    private static final Duration SOON = Duration.ofMinutes(2);
    private static final int BYTES_BESIDE_TEXTS = 500;

    private static final BatchQuery<StateRow> READ =
            RowKey.columns(StateRow::key).lookingUp("""
            select name, status, resume_at, %s, payload_version, octet_length(payload) as payload_bytes,
                   case when octet_length(payload) <= %s then payload end as payload
            from cron.schedule where env = new.env and id = new.id limit 1""".formatted(Rules.COLUMNS, SMALL_PAYLOAD_BYTES));

    private static final Cache<RowKey, FiringRules> CACHE = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .weigher((RowKey key, FiringRules rules) -> rules.roughBytes())
            .executor(Runnable::run)
            .build();

    /** Those that the cache has, which may be out of date. */
    static Map<RowKey, FiringRules> cached(Set<RowKey> schedules) {
        return CACHE.getAllPresent(schedules);
    }

    /** Of schedules that are locked, and have these states. It reads those whose cached rules are missing or out of date. */
    static Map<RowKey, FiringRules> of(Scope scope, List<StateRow> states, Map<RowKey, FiringRules> cached) {
        Map<RowKey, FiringRules> all = new HashMap<>(2 * states.size());
        List<StateRow> unknown = new ArrayList<>();
        for (StateRow state : states) {
            FiringRules known = cached.get(state.key());
            if (known != null && known.stamp == state.stamp()) {
                known.generationSeen.set(state.generation());
                all.put(state.key(), known);
            } else {
                unknown.add(state);
            }
        }
        for (FiringRules read : READ.run(scope.sql(), unknown, FiringRules::from)) {
            CACHE.put(read.payload.schedule(), read);
            all.put(read.payload.schedule(), read);
        }
        return all;
    }

    /** Rules that are kept for a daily fire would save little, and outlive many collections of garbage. */
    static void forgetUnlessSoonNeeded(StateRow state, Instant now) {
        if (state.idle() && (state.dueAt() == null || state.dueAt().isAfter(now.plus(SOON)))) {
            CACHE.invalidate(state.key());
        }
    }

    /** A URL is kept both as it was written and parsed. */
    private int roughBytes() {
        int url = rules.url()
                .map(called -> called.path().length()
                        + (called.query() == null ? 0 : called.query().length()))
                .orElse(0);
        return BYTES_BESIDE_TEXTS + name.length() + 2 * url + (smallPayload == null ? 0 : payload.bytes());
    }

    private static FiringRules from(StateRow state, Row row) {
        String payload = row.textOrNull("payload");
        return new FiringRules(
                state.stamp(),
                row.text("name"),
                row.word("status", ScheduleStatus.class),
                state.paused() ? new Pause(null, row.instantOrNull("resume_at"), false) : null,
                Rules.from(row),
                PayloadRef.from(state.key(), row),
                payload == null ? null : new Payload(payload),
                new AtomicLong(state.generation()));
    }
}

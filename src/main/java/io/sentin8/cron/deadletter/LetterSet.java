package io.sentin8.cron.deadletter;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.PlanToken;
import java.time.Instant;
import java.util.List;

/**
 * Some dead letters, summed up so that any other set can be told from them.
 *
 * @param checksum of their ids
 * @param newest when the last was made
 */
public record LetterSet(Environment environment, long count, String checksum, Instant newest) {
    static final String COLUMNS =
            "count(*), coalesce(sum(uuid_hash_extended(id, 0)), 0)::text as checksum, max(created_at) as newest";

    static LetterSet from(Environment environment, Row row) {
        return new LetterSet(
                environment,
                row.bigint("count"),
                row.text("checksum"),
                requireNonNullElse(row.instantOrNull("newest"), Instant.EPOCH));
    }

    /** Letters keep coming while an owner fails. The token leaves later ones out, so that it can be used at all. */
    public PlanToken token(LetterAction action, boolean latestOnly) {
        return PlanToken.of(environment, Words.of(action), List.of(latestOnly, count, checksum))
                .upTo(newest);
    }
}

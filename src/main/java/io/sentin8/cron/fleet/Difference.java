package io.sentin8.cron.fleet;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.sentin8.cron.json.Change;
import io.sentin8.cron.tenant.PlanToken;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an apply did, or would do. */
public record Difference(
        boolean dryRun,
        List<String> created,
        List<String> updated,
        List<String> deleted,
        List<String> unchanged,
        List<String> keptPaused,
        List<OfSchedule> changes,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PlanToken planToken) {
    /** What becomes of one schedule. */
    public enum Action {
        CREATED,
        UPDATED,
        DELETED,
        UNCHANGED
    }

    /** How one schedule changes. */
    public record OfSchedule(
            String name, Action action, List<OfField> fields, List<Instant> oldNextFires, List<Instant> nextFires) {
        public Stream<Change> changes() {
            return fields.stream()
                    .flatMap(field -> field.excerpt == null
                            ? Change.between(field.field, field.before, field.after)
                            : Stream.of(field.excerpt));
        }
    }

    /**
     * How one field changes.
     *
     * @param excerpt where the two differ, if they are too large to be shown
     */
    public record OfField(
            String field,
            @JsonProperty("old") @Nullable Object before,
            @JsonProperty("new") @Nullable Object after,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Change excerpt) {}
}

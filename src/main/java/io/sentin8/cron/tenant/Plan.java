package io.sentin8.cron.tenant;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.Problem;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How an action on many things was asked for: as a dry run, for real, or for real only if it still does what a dry run
 * showed.
 *
 * @param confirmed the token of that dry run
 */
public record Plan(boolean dryRun, @Nullable PlanToken confirmed) {
    public static final String DRY_RUN = "dry_run";
    public static final String TOKEN = "plan_token";

    /** A token that a script left empty must not let the action go ahead unchecked. */
    public static Plan from(Fields fields) {
        if (fields.names().contains(TOKEN) && !fields.has(TOKEN)) {
            fields.reject(TOKEN, "is null; pass what the dry run answered, or leave it out");
        }
        return new Plan(fields.flag(DRY_RUN), fields.text(TOKEN, PlanToken::parse));
    }

    /** Where the confirmed set ends, if it is one that keeps growing. */
    public Optional<Instant> until() {
        return Optional.ofNullable(confirmed).map(PlanToken::until);
    }

    /** What a dry run answers now, if that is why a request was refused. */
    public static Optional<Object> changed(Problem refusal) {
        return Optional.ofNullable(refusal.extensions().get(Problem.PLAN));
    }

    /** Refuses, with what a dry run answers now, unless the action is about to do what was confirmed. */
    public void require(PlanToken found, Supplier<Object> dryRunNow) {
        if (confirmed != null && !confirmed.equals(found)) {
            throw Problem.planChanged(dryRunNow.get());
        }
    }
}

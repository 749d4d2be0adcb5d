package io.sentin8.cron.tenant;

import io.sentin8.cron.db.Session;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A transaction's view of some environments: its statements see their rows and no others. A request has one, as a
 * {@link Tx}. A batch of the engine has all those that it serves, so that one statement does for them all.
 */
public sealed class Scope permits Tx {
    private final Session session;
    private final Set<Environment> environments;
    private final String context;
    private final InstantSource clock;

    public Scope(Session session, Set<Environment> environments, InstantSource clock) {
        this.session = session;
        this.environments = environments;
        this.context = environments.stream().map(Environment::id).collect(Collectors.joining(" "));
        this.clock = clock;
    }

    /** Scopes of one transaction may take turns, so ask anew for each statement. */
    public Session sql() {
        session.enter(context);
        return session;
    }

    /** Narrows the view to one of its environments, for statements that name it as {@code cron.env()}. */
    public Tx in(Environment environment) {
        return as(Tenant.engine(environment));
    }

    public Tx as(Tenant tenant) {
        if (!environments.contains(tenant.environment())) {
            throw new IllegalArgumentException(tenant.environment() + " is outside the scope");
        }
        return new Tx(session, tenant, clock);
    }

    /** Moves on during the transaction: ask after a wait for a lock, not before. */
    public Instant now() {
        return clock.instant();
    }
}

package io.sentin8.cron.tenant;

import io.sentin8.cron.db.Session;
import java.time.Instant;
import java.time.InstantSource;

/** A transaction that has entered an environment. Its statements see that environment's rows and no others. */
public final class Tx {
    private static final String ENTER = "select set_config('cron.env', ?, true)";

    private final Session session;
    private final Tenant tenant;
    private final InstantSource clock;

    private Tx(Session session, Tenant tenant, InstantSource clock) {
        this.session = session;
        this.tenant = tenant;
        this.clock = clock;
    }

    /** Leaves any environment that the session was in. */
    public static Tx enter(Session session, Tenant tenant, InstantSource clock) {
        session.defer(ENTER, rows -> {}, tenant.environment().id());
        return new Tx(session, tenant, clock);
    }

    public Session sql() {
        return session;
    }

    public Environment environment() {
        return tenant.environment();
    }

    public String actor() {
        return tenant.actor();
    }

    /** Moves on during the transaction: ask after a wait for a lock, not before. */
    public Instant now() {
        return clock.instant();
    }
}

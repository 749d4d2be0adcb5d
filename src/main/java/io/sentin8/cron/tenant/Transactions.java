package io.sentin8.cron.tenant;

import io.sentin8.cron.db.Database;
import java.time.InstantSource;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the work of one request in one transaction, inside one environment. */
public final class Transactions {
    private final Database database;
    private final InstantSource clock;
    private final Consumer<Environment> afterChange;

    /** The listener hears of each committed change, which may have made something due. */
    public Transactions(Database database, InstantSource clock, Consumer<Environment> afterChange) {
        this.database = database;
        this.clock = clock;
        this.afterChange = afterChange;
    }

    public <T> T read(Tenant tenant, Function<Tx, T> work) {
        return quietly(tenant, work);
    }

    /** For a change that the listener need not hear of at once. */
    public <T> T quietly(Tenant tenant, Function<Tx, T> work) {
        return database.inTransaction(session -> work.apply(Tx.enter(session, tenant, clock)));
    }

    public <T> T write(Tenant tenant, Function<Tx, T> work) {
        T result = quietly(tenant, work);
        announce(tenant.environment());
        return result;
    }

    /** A dry run does all that the real one would, so it meets the same refusals, and then leaves no trace. */
    public <T> T writeUnless(boolean dryRun, Tenant tenant, Function<Tx, T> work) {
        return dryRun
                ? database.inRehearsal(session -> work.apply(Tx.enter(session, tenant, clock)))
                : write(tenant, work);
    }

    public void announce(Environment environment) {
        afterChange.accept(environment);
    }

    public void run(Tenant tenant, Consumer<Tx> work) {
        write(tenant, tx -> {
            work.accept(tx);
            return tx;
        });
    }
}

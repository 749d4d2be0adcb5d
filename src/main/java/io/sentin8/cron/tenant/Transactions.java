package io.sentin8.cron.tenant;

import io.sentin8.cron.db.Database;
import java.time.InstantSource;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the work of one request in one transaction, inside one environment. */
public final class Transactions {
    private final Database database;
    private final InstantSource clock;

    public Transactions(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    public <T> T read(Tenant tenant, Function<Tx, T> work) {
        return write(tenant, work);
    }

    public <T> T write(Tenant tenant, Function<Tx, T> work) {
        return database.inTransaction(session -> work.apply(new Tx(session, tenant, clock)));
    }

    /** A dry run does all that the real one would, so it meets the same refusals, and then leaves no trace. */
    public <T> T writeUnless(boolean dryRun, Tenant tenant, Function<Tx, T> work) {
        return write(tenant, tx -> tx.sql().tryOutIf(dryRun, () -> work.apply(tx)));
    }

    public void run(Tenant tenant, Consumer<Tx> work) {
        write(tenant, tx -> {
            work.accept(tx);
            return tx;
        });
    }

    /** For the service's own work on many environments at once. */
    public void runAcross(Set<Environment> environments, Consumer<Scope> work) {
        database.inTransaction(session -> {
            work.accept(new Scope(session, environments, clock));
            return session;
        });
    }
}

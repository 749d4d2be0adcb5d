package io.sentin8.cron.insight;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Role;
import java.util.List;

/** The environments that a caller may name. */
public final class Environments {
    private static final String IN_USE = "select env from cron.environments() limit 1000";

    private final Database database;

    public Environments(Database database) {
        this.database = database;
    }

    /** The platform may name any, so it is told of the first thousand that have schedules. */
    public List<String> of(Caller caller) {
        caller.require(Role.READ);
        return caller.roles().contains(Role.PLATFORM)
                ? database.inTransaction(session -> session.query(IN_USE, row -> row.text("env")))
                : caller.environments().stream().sorted().toList();
    }
}

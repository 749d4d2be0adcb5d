package io.sentin8.cron.insight;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Role;
import java.util.List;

/** The environments that a caller may name. */
public final class Environments {

    private final Database database;

    public Environments(Database database) {
        this.database = database;
    }

    /** The platform may name any, so it is told of the first thousand that have schedules. */
    public List<String> of(Caller caller) {
        caller.require(Role.READ);
        return caller.roles().contains(Role.PLATFORM)
                ? Environment.allInUse(database, 1_000).stream()
                        .map(Environment::id)
                        .toList()
                : caller.environments().stream().sorted().toList();
    }
}

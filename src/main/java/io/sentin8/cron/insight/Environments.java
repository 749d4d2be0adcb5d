package io.sentin8.cron.insight;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.json.Formats;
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

    /** The first so many whose names have this part. The platform may name any, so it is told of those that have schedules. */
    public List<String> of(Caller caller, String part, int most) {
        caller.require(Role.READ);
        String wanted = Formats.folded(part);
        return caller.isPlatform()
                ? database.inTransaction(session -> session.query(
                        "select env from cron.environments() where strpos(lower(env), ?) > 0 limit ?",
                        row -> row.text("env"),
                        wanted,
                        most))
                : caller.readable()
                        .map(Environment::id)
                        .filter(name -> Formats.folded(name).contains(wanted))
                        .sorted()
                        .limit(most)
                        .toList();
    }
}

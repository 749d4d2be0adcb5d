package io.sentin8.cron.launcher;

import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.settings.DatabaseLogin;
import picocli.CommandLine.Command;

@Command(
        name = "init-db",
        description =
                "Creates, upgrades or repairs the schema at CRON_DB_URL, as CRON_DB_ADMIN_USER, and the role CRON_DB_USER.")
final class InitDbCommand implements Runnable {
    @Override
    public void run() {
        int applied = SchemaSetup.run(DatabaseLogin.admin(Main.ENVIRONMENT), DatabaseLogin.service(Main.ENVIRONMENT));
        System.out.println("The schema is at version " + SchemaCheck.VERSION + (applied == 0 ? ", as it was" : "")
                + ". Its owners and grants are set anew.");
    }
}

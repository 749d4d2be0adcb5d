package io.sentin8.cron.launcher;

import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.StartupRefusal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.PGConnection;

/** Creates the service's role if it is missing, and applies the migrations. It needs no superuser. */
public final class SchemaSetup {
    private SchemaSetup() {}

    /** Answers how many migrations were applied. */
    public static int run(DatabaseLogin admin, DatabaseLogin service) {
        if (admin.user().equals(service.user())) {
            throw new StartupRefusal(
                    "CRON_DB_USER must differ from CRON_DB_ADMIN_USER: the schema's owner could lift row-level security");
        }
        try (Connection connection = admin.connect()) {
            createRoleIfMissing(connection, service, "");
            int applied = Flyway.configure()
                    .dataSource(admin.url(), admin.user(), admin.password())
                    .schemas("cron")
                    .table("schema_history")
                    .placeholders(Map.of(
                            "service", connection.unwrap(PGConnection.class).escapeIdentifier(service.user())))
                    .ignoreMigrationPatterns(new String[0]) // a schema from a newer release is an error
                    .group(true)
                    .load()
                    .migrate()
                    .migrationsExecuted;
            SchemaCheck.run(service);
            return applied;
        } catch (SQLException | FlywayException failure) {
            Throwable cause = failure.getCause() instanceof SQLException sql ? sql : failure;
            throw new StartupRefusal(
                    "Cannot set up the schema as " + admin.user()
                            + ", who needs CREATEROLE, and CREATE on the database: " + cause.getMessage(),
                    failure);
        }
    }

    /** The password is hashed here, so it shows in no server log. */
    static void createRoleIfMissing(Connection connection, DatabaseLogin login, String attributes) throws SQLException {
        PGConnection postgres = connection.unwrap(PGConnection.class);
        if (!exists(connection, "select from pg_roles where rolname = ?", login.user())) {
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.execute("create role " + postgres.escapeIdentifier(login.user()) + " login " + attributes);
                if (!login.password().isEmpty()) {
                    postgres.alterUserPassword(login.user(), login.password().toCharArray(), null);
                }
            }
            connection.setAutoCommit(true);
        }
    }

    static boolean exists(Connection connection, String query, String name) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            statement.setString(1, name);
            try (ResultSet found = statement.executeQuery()) {
                return found.next();
            }
        }
    }
}

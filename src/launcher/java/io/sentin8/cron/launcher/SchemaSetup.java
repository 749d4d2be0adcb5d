package io.sentin8.cron.launcher;

import io.sentin8.cron.db.Causes;
import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.StartupRefusal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.PGConnection;

/** Creates the service's role if it is missing, applies the migrations, and repairs owners and grants. It needs no superuser. */
public final class SchemaSetup {
    private static final String FOREIGN_OWNER =
            "select nspowner::regrole from pg_namespace where nspname = 'cron' and not pg_has_role(nspowner, 'usage')";

    /** From PostgreSQL 16 on, CREATEROLE gives no say over a role that another has made. */
    private static final String ENGINE_ADMINS_IF_FOREIGN = """
            select concat((select string_agg(distinct member::regrole::text, ', ') || ' or ' from pg_auth_members
                           where roleid = engine.oid and admin_option), 'a superuser')
            from pg_roles engine
            where rolname = 'sentin8_cron_engine' and current_setting('server_version_num')::integer >= 160000
              and not pg_has_role(oid, 'member with admin option')""";

    private SchemaSetup() {}

    /** Answers how many migrations were applied. */
    public static int run(DatabaseLogin admin, DatabaseLogin service) {
        if (admin.user().equals(service.user())) {
            throw new StartupRefusal(
                    "CRON_DB_USER must differ from CRON_DB_ADMIN_USER: the schema's owner could lift row-level security");
        }
        try (Connection connection = admin.connect()) {
            checkAuthority(connection, admin);
            createRoleIfMissing(connection, service, "");
            int applied = Flyway.configure()
                    .dataSource(admin.url(), admin.user(), admin.password())
                    .jdbcProperties(Map.of("targetServerType", "primary"))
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
            String advice = Causes.isMissingGrant(cause) ? ", who needs CREATEROLE, and CREATE on the database" : "";
            throw new StartupRefusal(
                    "Cannot set up the schema as " + admin.user() + advice + ": " + cause.getMessage(), failure);
        }
    }

    private static void checkAuthority(Connection connection, DatabaseLogin admin) throws SQLException {
        if (DatabaseLogin.isReadOnly(connection)) {
            throw new StartupRefusal("The database at CRON_DB_URL is read-only; run init-db when it takes writes");
        }
        Optional<String> owner = first(connection, FOREIGN_OWNER);
        if (owner.isPresent()) {
            throw new StartupRefusal("The schema cron belongs to " + owner.get() + ", not to " + admin.user()
                    + "; set CRON_DB_ADMIN_USER to its owner");
        }
        Optional<String> engineAdmins = first(connection, ENGINE_ADMINS_IF_FOREIGN);
        if (engineAdmins.isPresent()) {
            // Without "inherit false" the owner would keep the engine's view of every environment.
            throw new StartupRefusal("Another role made the role sentin8_cron_engine, so " + admin.user()
                    + " may not use it. Have " + engineAdmins.get() + " run this, then repeat init-db: "
                    + "grant sentin8_cron_engine to "
                    + connection.unwrap(PGConnection.class).escapeIdentifier(admin.user())
                    + " with admin true, inherit false, set false");
        }
    }

    /** The password is hashed here, so it shows in no server log. */
    static void createRoleIfMissing(Connection connection, DatabaseLogin login, String attributes) throws SQLException {
        PGConnection postgres = connection.unwrap(PGConnection.class);
        if (first(connection, "select rolname from pg_roles where rolname = ?", login.user())
                .isEmpty()) {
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

    static Optional<String> first(Connection connection, String query, String... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int index = 0; index < arguments.length; index++) {
                statement.setString(index + 1, arguments[index]);
            }
            try (ResultSet found = statement.executeQuery()) {
                return found.next() ? Optional.of(found.getString(1)) : Optional.empty();
            }
        }
    }
}

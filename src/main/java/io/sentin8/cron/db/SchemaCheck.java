package io.sentin8.cron.db;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.StartupRefusal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What a node asks of the database before it starts. The service never creates or changes its own tables. */
public final class SchemaCheck {
    public static final int VERSION = 3;

    private static final String MAY_BYPASS_POLICIES = """
            select exists (select from pg_roles where pg_has_role(oid, 'member')
                           and (rolsuper or rolbypassrls or rolname = 'sentin8_cron_engine'
                                or oid in (select nspowner from pg_namespace where nspname = 'cron')))""";

    private static final String HAS_SCHEMA = """
            select exists (select from pg_tables where schemaname = 'cron' and tablename = 'schema_history')""";

    private static final String MAY_USE_SCHEMA = "select has_schema_privilege('cron', 'usage')";

    private static final String STORED_VERSION =
            "select coalesce(max(version::integer), 0) from cron.schema_history where success";

    private static final String UNGUARDED_TABLES = """
            select string_agg(relname, ', ') from pg_class
            where relnamespace = 'cron'::regnamespace and relkind = 'r' and relname <> 'schema_history'
              and not (relforcerowsecurity and row_security_active(oid))""";

    private SchemaCheck() {}

    public static void run(DatabaseLogin login) {
        try (Connection connection = login.connect()) {
            if (holds(connection, MAY_BYPASS_POLICIES)) {
                throw new StartupRefusal(
                        "The database role " + login.user() + " can bypass row-level security: it is a"
                                + " superuser, has BYPASSRLS or owns the schema. Set CRON_DB_USER to the role that init-db made");
            }
            if (!holds(connection, HAS_SCHEMA)) {
                throw new StartupRefusal("The database has no schema version; run 'sentin8-cron init-db' first");
            }
            if (!holds(connection, MAY_USE_SCHEMA)) {
                throw new StartupRefusal("The database role " + login.user()
                        + " may not use the schema; run 'sentin8-cron init-db' with it as CRON_DB_USER");
            }
            checkVersion(requireNonNull(value(connection, STORED_VERSION, Integer.class)));
            String unguarded = value(connection, UNGUARDED_TABLES, String.class);
            if (unguarded != null) {
                throw new StartupRefusal("Row-level security is not forced on these tables: " + unguarded);
            }
        } catch (SQLException failure) {
            throw new StartupRefusal("Cannot use the database at CRON_DB_URL: " + failure.getMessage(), failure);
        }
    }

    private static void checkVersion(int stored) {
        if (stored != VERSION) {
            throw new StartupRefusal("The schema version is " + stored + " and this release needs " + VERSION + "; "
                    + (stored < VERSION ? "run 'sentin8-cron init-db'" : "run a newer release"));
        }
    }

    private static boolean holds(Connection connection, String sql) throws SQLException {
        return Boolean.TRUE.equals(value(connection, sql, Boolean.class));
    }

    private static <T> @Nullable T value(Connection connection, String sql, Class<T> type) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            return results.next() ? results.getObject(1, type) : null;
        }
    }
}

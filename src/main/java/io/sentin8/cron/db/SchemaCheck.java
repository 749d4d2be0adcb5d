package io.sentin8.cron.db;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.StartupRefusal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a node asks of the database before it starts. The service never creates or changes its own tables. */
public final class SchemaCheck {
    public static final int VERSION = 4;

    private static final String MAY_BYPASS_POLICIES = """
            select exists (select from pg_roles where pg_has_role(oid, 'member')
                           and (rolsuper or rolbypassrls or rolname = 'sentin8_cron_engine'
                                or oid in (select nspowner from pg_namespace where nspname = 'cron')
                                or rolname in (select unnest(roles) from pg_policies
                                               where schemaname = 'cron' and policyname = 'backup')))""";

    private static final String HAS_SCHEMA = """
            select exists (select from pg_tables where schemaname = 'cron' and tablename = 'schema_history')""";

    private static final String MAY_USE_SCHEMA = """
            select case when has_schema_privilege('cron', 'usage')
                        then has_table_privilege('cron.schema_history'::text, 'select') end""";

    private static final String STORED_VERSION =
            "select coalesce(max(version::integer), 0) from cron.schema_history where success";

    private static final String UNGUARDED_TABLES = """
            select string_agg(relname, ', ') from pg_class
            where relnamespace = 'cron'::regnamespace and relkind = 'r' and relname <> 'schema_history'
              and not (relforcerowsecurity and row_security_active(oid))""";

    /** Reads only the catalog, and by means that lock none of the service's tables. */
    private static final String FIRST_OBSTACLE = """
            with schema as (select oid from pg_namespace where nspname = 'cron'),
                 engine as (select oid from pg_roles where rolname = 'sentin8_cron_engine'),
                 definer as (select oid, proname, proowner from pg_proc where pronamespace = (table schema) and prosecdef),
                 stored as (
                     select relname, has_any_column_privilege((table engine), oid, 'select') as granted,
                            exists (select from pg_policy where polrelid = pg_class.oid and polname = 'engine'
                                                            and (table engine) = any (polroles)) as has_policy
                     from pg_class where relnamespace = (table schema) and relkind = 'r')
            select obstacle from (
                select 1, format('the function cron.%s belongs to %s, not to sentin8_cron_engine', proname, proowner::regrole)
                from definer where proowner is distinct from (table engine)
                union all
                select 2, format('%s may not use the schema cron', rolname) from pg_roles
                where rolname in (current_user, 'sentin8_cron_engine') and not has_schema_privilege(oid, (table schema), 'usage')
                union all
                select 3, format('%s may not call cron.%s', current_user, proname)
                from definer where not has_function_privilege(oid, 'execute')
                union all
                select 4, format('sentin8_cron_engine has no %s on cron.%s',
                                 case when granted then 'policy' else 'grant' end, relname)
                from stored where (has_policy and not granted) or (granted and not has_policy and relname <> 'schema_history')
            ) found (rank, obstacle) order by rank, obstacle limit 1""";

    /** No environment can have this name, and the row is never committed. */
    private static final String ADD_TRIAL_ROW = """
            select set_config('cron.env', '(trial)', true);
            insert into cron.schedule_state (id, paused, wake_at) values (gen_random_uuid(), false, now());
            select set_config('cron.env', '', true)""";

    /** The poll of jobs is there to fail if it lacks a grant. */
    private static final String SEES_TRIAL_ROW = """
            select count(*) = 1
            from (select env from cron.due_schedules(now(), now()) union all select env from cron.due_jobs(now(), now())) due
            where env = '(trial)'""";

    private SchemaCheck() {}

    /** Why the engine would miss due work, with the cure; empty if nothing is in its way. Cheap enough for a probe. */
    public static Optional<String> whyDueWorkIsHidden(Database database) {
        return database.inTransaction(session -> session.first(FIRST_OBSTACLE, row -> row.text("obstacle")))
                .map(SchemaCheck::hiddenBecause);
    }

    private static String hiddenBecause(String obstacle) {
        return "Due work cannot be seen: " + obstacle + "; run 'sentin8-cron init-db', which repairs owners and grants";
    }

    public static void run(DatabaseLogin login) {
        try (Connection connection = login.connect()) {
            if (holds(connection, MAY_BYPASS_POLICIES)) {
                throw new StartupRefusal(
                        "The database role " + login.user() + " can bypass row-level security: it is a"
                                + " superuser, has BYPASSRLS, or owns the schema or the database. Set CRON_DB_USER to the role that init-db made");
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
            checkSight(connection);
        } catch (SQLException failure) {
            throw new StartupRefusal("Cannot use the database at CRON_DB_URL: " + failure.getMessage(), failure);
        }
    }

    private static void checkSight(Connection connection) throws SQLException {
        String obstacle = value(connection, FIRST_OBSTACLE, String.class);
        if (obstacle != null) {
            throw new StartupRefusal(hiddenBecause(obstacle));
        }
        if (!DatabaseLogin.isReadOnly(connection) && !seesTrialRow(connection)) {
            throw new StartupRefusal(hiddenBecause("a policy on cron.schedule_state hides its rows from the engine"));
        }
    }

    private static boolean seesTrialRow(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute(ADD_TRIAL_ROW);
            return holds(connection, SEES_TRIAL_ROW);
        } catch (SQLException failure) {
            if (Causes.isMissingGrant(failure)) {
                throw new StartupRefusal(hiddenBecause(String.valueOf(failure.getMessage())), failure);
            }
            throw failure;
        } finally {
            connection.rollback();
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

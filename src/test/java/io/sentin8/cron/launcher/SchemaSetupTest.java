package io.sentin8.cron.launcher;

import static io.sentin8.cron.testing.TestDatabase.column;
import static io.sentin8.cron.testing.TestDatabase.execute;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.StartupRefusal;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A node refuses a schema in which it would miss due work, and init-db repairs it or says who can. */
class SchemaSetupTest {
    /** Every owner, grant and policy of the schema. */
    private static final String RIGHTS = """
            select concat_ws(' ', name, owner::regrole, (select array_agg(entry::text order by entry::text) from unnest(acl) entry))
            from (select nspname::text, nspowner, nspacl from pg_namespace where nspname = 'cron'
                  union all
                  select proname, proowner, proacl from pg_proc where pronamespace = 'cron'::regnamespace
                  union all
                  select relname, relowner, relacl from pg_class where relnamespace = 'cron'::regnamespace
                  union all
                  select relname || '.' || attname, relowner, attacl from pg_attribute join pg_class on oid = attrelid
                  where relnamespace = 'cron'::regnamespace and attacl is not null) thing (name, owner, acl)
            union all
            select policy::text from pg_policies policy where schemaname = 'cron'
            order by 1""";

    @RegisterExtension
    final Programs programs = new Programs();

    static List<String> rights(DatabaseLogin login) throws SQLException {
        try (Connection connection = login.connect()) {
            return column(connection, RIGHTS);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            alter function cron.due_jobs owner to cron_owner                        | cron.due_jobs belongs to cron_owner       | true
            revoke usage on schema cron from sentin8_cron_engine                    | sentin8_cron_engine may not use           | true
            revoke usage on schema cron from cron_service                           | cron_service may not use                  | true
            revoke execute on function cron.due_schedules from cron_service         | may not call cron.due_schedules           | true
            drop policy engine on cron.open_job                                     | no policy on cron.open_job                | true
            revoke select on cron.event_batch from sentin8_cron_engine                    | no grant on cron.event_batch                    | true
            revoke select (target) on cron.open_job from sentin8_cron_engine        | permission denied for table open_job      | false
            revoke select on cron.schema_history from cron_service                  | cron_service may not use                  | false
            alter policy engine on cron.schedule_state using (false)                | a policy on cron.schedule_state hides     | false
            """)
    void whatHidesDueWorkIsNamedAndRepaired(String damage, String cause, boolean inCatalog)
            throws IOException, SQLException {
        DatabaseLogin service = TestDatabase.POSTGRES.prepare("damaged");
        execute(TestDatabase.POSTGRES.superuser("damaged"), damage);

        assertThatThrownBy(() -> SchemaCheck.run(service)).hasMessageContainingAll(cause, "init-db");
        try (Database running = Database.forRequests(service, 1)) {
            if (inCatalog) {
                assertThat(SchemaCheck.whyDueWorkIsHidden(running).orElseThrow())
                        .contains(cause, "init-db");
            }
            assertThat(SchemaSetup.run(TestDatabase.POSTGRES.createDatabase("damaged"), service))
                    .isZero();
            assertThat(SchemaCheck.whyDueWorkIsHidden(running)).isEmpty();
        }
        assertThat(rights(service)).isEqualTo(rights(TestDatabase.SERVICE));
    }

    @Test
    void grantsBeyondTheSchemasOwnAreTakenBack() throws IOException, SQLException {
        DatabaseLogin service = TestDatabase.POSTGRES.prepare("generous");
        execute(TestDatabase.POSTGRES.superuser("generous"), """
                grant all on schema cron to public, cron_service;
                grant all on all tables in schema cron to public, cron_service, sentin8_cron_engine;
                grant all on all functions in schema cron to public""");

        SchemaSetup.run(TestDatabase.POSTGRES.createDatabase("generous"), service);

        assertThat(rights(service)).isEqualTo(rights(TestDatabase.SERVICE));
    }

    @Test
    void everyFunctionOfTheEngineHasTheGrantsThatItNeeds() throws SQLException {
        try (Connection service = TestDatabase.SERVICE.connect()) {
            List<String> calls = column(service, """
                    select format('select from cron.%I(%s)', proname, rtrim(repeat('null,', pronargs), ','))
                    from pg_proc where pronamespace = 'cron'::regnamespace and prosecdef""");
            assertThat(calls).isNotEmpty();
            execute(service, String.join(";", calls));
        }
    }

    @Test
    void aServiceRoleThatOwnsTheDatabaseGetsNoViewOfTheBackup() throws IOException, SQLException {
        DatabaseLogin service = TestDatabase.POSTGRES.prepare("given_away");
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("given_away");
        TestDatabase.execute("alter database given_away owner to cron_service");
        assertThatThrownBy(() -> SchemaCheck.run(service)).hasMessageContaining("bypass row-level security");

        SchemaSetup.run(owner, service);

        assertThat(rights(service)).noneMatch(right -> right.contains("pg_database_owner"));
    }

    @Test
    void aSchemaOfAnotherOwnerIsRefusedByThatOwnersName() throws IOException, SQLException {
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("foreign_schema");
        execute(TestDatabase.POSTGRES.superuser("foreign_schema"), "create schema cron");

        assertThatThrownBy(() -> SchemaSetup.run(owner, TestDatabase.service(owner.url())))
                .hasMessageContaining("belongs to postgres");
    }

    /** On the bundled version, since the machine's may be older than this rule. */
    @Test
    void whereAnotherRoleMadeTheEnginesRoleTheAdviceIsTheCure() throws IOException, SQLException {
        try (PrivatePostgres server =
                new PrivatePostgres(TestDatabase.folderWithSamePasswords(programs.folder()), Optional.of(17))) {
            server.start();
            server.prepare("cron");
            execute(server.superuser("cron"), "create role \"Second\" login createrole password 'x'");
            execute(server.superuser("cron"), "create database second owner \"Second\"");
            DatabaseLogin second = new DatabaseLogin(server.superuser("second").url(), "Second", "x");
            DatabaseLogin service = TestDatabase.service(second.url());

            String advice = requireNonNull(assertThrows(StartupRefusal.class, () -> SchemaSetup.run(second, service))
                    .getMessage());
            assertThat(advice).contains("Have cron_owner or a superuser run").doesNotContain("CREATEROLE");
            execute(server.createDatabase("cron"), advice.substring(advice.indexOf("grant ")));

            assertThat(SchemaSetup.run(second, service)).isEqualTo(SchemaCheck.VERSION);
            assertThat(SchemaSetup.run(second, service)).isZero();
            try (Connection connection = second.connect()) {
                assertThat(column(connection, "select pg_has_role('sentin8_cron_engine', 'usage')"))
                        .containsExactly("f");
            }
        }
    }
}

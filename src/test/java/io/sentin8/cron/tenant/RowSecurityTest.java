package io.sentin8.cron.tenant;

import static io.sentin8.cron.testing.TestDatabase.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.deadletter.LetterAction;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain SQL under the service's own role, as an injection or a bug would run it. */
class RowSecurityTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Connection service;

    @BeforeEach
    void fillEveryTable() throws SQLException {
        UUID id = rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0, 'labels': {'a': 'b'}");
        rig.owner.answers(500, "secret");
        rig.tickAt("10:01:00");
        rig.run(id);
        rig.patch(id, "'payload': 2");
        new LetterTasks(rig.transactions(), () -> {})
                .start(rig.access, LetterAction.DISCARD, Documents.query("all=true"));
        rig.events();
        rig.node().activity().store(() -> false);
        service = TestDatabase.SERVICE.connect();
    }

    @AfterEach
    void disconnect() throws SQLException {
        service.close();
    }

    @Test
    void everyTableShowsItsRowsToTheirEnvironmentAlone() throws SQLException {
        for (String environment : new String[] {null, "", "other", "PROD", "prod"}) {
            enter(environment);
            for (String table : Stream.concat(
                            TestDatabase.tenantTables().stream(), Stream.of("cron.job", "cron.payload"))
                    .toList()) {
                assertThat(column(service, "select distinct env from " + table))
                        .as(table + " from " + environment)
                        .isEqualTo("prod".equals(environment) ? List.of("prod") : List.of());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"'other prod', 1", "'other staging', 0", "'pro prod.', 0", "'prod,other', 0"})
    void aBatchSeesTheEnvironmentsOfItsContextAndNoOthers(String context, int seen) throws SQLException {
        enter(context);

        for (String table : TestDatabase.tenantTables()) {
            assertThat(column(service, "select distinct env from " + table))
                    .as(table)
                    .hasSize(seen);
        }
    }

    @Test
    void aRequestCannotWidenItsScope() {
        assertThatThrownBy(
                        () -> rig.transactions().read(rig.access.as(Role.READ), tx -> tx.in(new Environment("other"))))
                .hasMessage("other is outside the scope");
    }

    @Test
    void theOwnerSeesNoTenantsRowsButInTheRoleOfTheBackup() throws IOException, SQLException {
        try (Connection owner = TestDatabase.POSTGRES.createDatabase("cron").connect()) {
            for (String table : TestDatabase.tenantTables()) {
                String query = "select distinct env from " + table;
                assertThat(column(owner, query)).as(table).isEmpty();
                TestDatabase.execute(owner, "set role pg_database_owner");
                assertThat(column(owner, query)).as(table).containsExactly("prod");
                TestDatabase.execute(owner, "reset role");
            }
        }
    }

    @Test
    void noEnvironmentReachesTheRegisteredClient() throws SQLException {
        column(service, "insert into cron.oauth_client values ('issuer', 'id', 'secret') returning issuer");
        assertThat(column(service, "select client_secret from cron.oauth_client"))
                .containsExactly("secret");
        enter("prod");
        assertThat(column(service, "select client_secret from cron.oauth_client"))
                .isEmpty();
        assertThat(column(service, "update cron.oauth_client set client_id = 'x' returning client_secret"))
                .isEmpty();
    }

    @Test
    void noRowOfAnotherEnvironmentCanBeWritten() throws SQLException {
        enter("other");
        assertThat(column(service, "update cron.schedule set name = 'x' returning id"))
                .isEmpty();
        assertThat(column(service, "delete from cron.dead_letter returning id")).isEmpty();
        assertThatThrownBy(() -> column(service, "insert into cron.feed values ('prod', 1) returning env"))
                .hasMessageContaining("row-level security");

        enter("prod");
        assertThatThrownBy(() -> column(service, "update cron.schedule set env = 'other' returning id"))
                .hasMessageContaining("row-level security");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update cron.audit set actor = 'x'",
                "delete from cron.audit",
                "truncate cron.audit",
                "update cron.event_batch set data = ''",
                "update cron.former_payload set payload = ''",
                "alter table cron.schedule disable row level security",
                "set role sentin8_cron_engine",
                "set role pg_database_owner",
                "create table cron.extra ()"
            })
    void theServiceCannotAlterTheJournalOrLiftAGuard(String statement) throws SQLException {
        enter("prod");

        assertThatThrownBy(() -> column(service, statement))
                .hasMessageMatching("(?s).*(permission denied|must be owner).*");
    }

    @Test
    void theEngineSeesAcrossEnvironmentsOnlyIdsAndTimes() throws SQLException {
        assertThat(column(service, "select to_jsonb(due)::text from cron.due_schedules('infinity') due"))
                .singleElement()
                .satisfies(row -> assertThat(Documents.parse(row).propertyNames())
                        .containsOnly("env", "paused", "due_at", "deadline_at"));
    }

    private void enter(@Nullable String environment) throws SQLException {
        if (environment != null) {
            column(service, "select set_config('cron.env', '" + environment + "', false)");
        }
    }
}

package io.sentin8.cron.db;

import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.TestDatabase.alterSystem;
import static io.sentin8.cron.testing.TestDatabase.column;
import static io.sentin8.cron.testing.TestDatabase.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.db.Database.State;
import io.sentin8.cron.launcher.SchemaSetup;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.ServerPair;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node finds the server that takes writes, and leaves one that no longer does. */
class PrimaryTest {
    private static final int POOL = 3;
    private static final String SESSIONS = """
            select pid from pg_stat_activity where usename = 'cron_service' and datname = current_database()""";

    @RegisterExtension
    final Programs programs = new Programs();

    @Test
    void aStandbyIsPassedOverUntilItIsPromotedAndThenAnIdlePoolMovesToIt() throws IOException, SQLException {
        try (ServerPair servers = new ServerPair(programs)) {
            servers.startStandby();
            assertThat(SchemaSetup.run(servers.owner(), servers.service())).isZero();
            assertThatThrownBy(() ->
                            SchemaCheck.run(new DatabaseLogin(servers.service().url(), "cron_service", "wrong")))
                    .hasMessageContaining("password authentication failed");
            try (Database database = Database.forRequests(servers.service(), POOL);
                    Connection oldPrimary = servers.superuser()) {
                writeOnEveryConnection(database);
                assertThat(database.state()).isEqualTo(State.UP);

                alterSystem(oldPrimary, "default_transaction_read_only = on");
                servers.promoteStandby();

                patiently().until(() -> column(oldPrimary, SESSIONS).isEmpty());
                writeOnEveryConnection(database);
            }
        }
    }

    @Test
    void withOnlyAStandbyTheDatabaseIsDown() throws IOException, SQLException {
        try (ServerPair servers = new ServerPair(programs);
                Database database = Database.forRequests(servers.service(), POOL)) {
            servers.startStandby();
            servers.crashPrimary();

            assertThatThrownBy(() -> SchemaCheck.run(servers.service())).hasMessageContaining("is a standby");
            assertThat(database.state()).isEqualTo(State.DOWN);

            servers.promoteStandby();
            patiently().until(() -> database.state() == State.UP);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"database read_only", "role all in database read_only"})
    void sessionsThatBeganReadOnlyAreReplacedAfterwards(String scope) throws IOException, SQLException {
        DatabaseLogin service = TestDatabase.POSTGRES.prepare("read_only");
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("read_only");
        try (Connection superuser = TestDatabase.POSTGRES.superuser("read_only").connect()) {
            execute(superuser, "alter " + scope + " set default_transaction_read_only = on");
            try (Database database = Database.forRequests(service, POOL)) {
                assertThat(database.state()).isEqualTo(State.READ_ONLY);
                assertThatThrownBy(() -> database.inTransaction(PrimaryTest::write))
                        .matches(Problem::isOutage)
                        .rootCause()
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                cause -> assertThat(cause.getSQLState()).isEqualTo("25006"));
                SchemaCheck.run(service); // a node may start meanwhile
                assertThatThrownBy(() -> SchemaSetup.run(owner, service)).hasMessageContaining("is read-only");

                execute(superuser, "alter " + scope + " reset default_transaction_read_only");
                String began = " and backend_start < '"
                        + column(superuser, "select now()").get(0) + "'";

                patiently().until(() -> column(superuser, SESSIONS + began).isEmpty());
                writeOnEveryConnection(database);
                assertThat(database.state()).isEqualTo(State.UP);
            }
        }
    }

    @Test
    void theProbesWaitForNoTable() throws IOException, SQLException {
        try (Connection migration = TestDatabase.superuser();
                Database database = Database.forEngine(TestDatabase.SERVICE)) {
            migration.setAutoCommit(false);
            List<String> tables =
                    column(migration, "select 'cron.' || tablename from pg_tables where schemaname = 'cron'");
            execute(migration, "lock " + String.join(", ", tables));

            assertThat(database.state()).isEqualTo(State.UP);
            assertThat(SchemaCheck.whyDueWorkIsHidden(database)).isEmpty();
        }
    }

    private static int write(Session session) {
        return session.execute("update cron.leader_lease set until = until where false");
    }

    private static void writeOnEveryConnection(Database database) {
        Phaser allOpen = new Phaser(POOL);
        race(
                POOL,
                index -> database.inTransaction(session -> {
                    allOpen.arriveAndAwaitAdvance();
                    return write(session);
                }));
    }
}

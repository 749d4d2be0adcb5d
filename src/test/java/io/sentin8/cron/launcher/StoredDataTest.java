package io.sentin8.cron.launcher;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.event.Feed;
import io.sentin8.cron.schedule.Catalogue;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Data outlives releases and servers. */
class StoredDataTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @RegisterExtension
    final Programs programs = new Programs();

    @Test
    void aDumpOfSchemaVersion1UpgradesWholeAndFires() throws IOException, SQLException {
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("version_1");
        DatabaseLogin service =
                new DatabaseLogin(owner.url(), TestDatabase.SERVICE.user(), TestDatabase.SERVICE.password());
        try (Connection superuser = TestDatabase.POSTGRES.superuser("version_1").connect();
                Statement statement = superuser.createStatement()) {
            statement.execute(Files.readString(Path.of("src/test/resources/schema-version-1.sql")));
            Map<String, List<JsonNode>> before = contents(superuser);
            assertThatThrownBy(() -> SchemaCheck.run(service))
                    .hasMessageContaining("version is 1")
                    .hasMessageContaining("init-db");

            assertThat(SchemaSetup.run(owner, service)).isEqualTo(SchemaCheck.VERSION - 1);
            Map<String, List<JsonNode>> after = contents(superuser);
            before.forEach((table, rows) -> assertThat(after.get(table).stream()
                            .map(row -> ((ObjectNode) row).retain(rows.get(0).propertyNames())))
                    .as(table)
                    .containsExactlyInAnyOrderElementsOf(
                            rows.stream().map(ObjectNode.class::cast).toList()));
        }
        useDatabase(owner.url());
        rig.target(rig.access, "billing", "'url_prefix': '" + rig.owner.url() + "', 'force': true");
        for (JsonNode schedule :
                items(shown(new Catalogue(rig.transactions()).list(rig.access, query("name=call."))))) {
            rig.patch(id(schedule), "'target_config': {'base_url': '" + rig.owner.url() + "'}");
        }
        rig.setTime("10:02:30");
        new DeadLetters(rig.transactions())
                .republish(rig.access, id(rig.deadLetters().get(0)));
        rig.tickAt("11:00:00");

        assertThat(rig.owner.calls().stream()
                        .map(call -> call.field("schedule_name") + " "
                                + call.field("scheduled_for").substring(11)))
                .containsExactlyInAnyOrder("call.noon 11:00:00Z", "call.failed 10:00:30Z", "call.retrying 10:00:30Z");
        assertThat(rig.owner.calls()).anyMatch(call -> call.body().contains("{\"amount\":1.10}"));
        assertThat(rig.eventTypes()).startsWith("schedule:created").endsWith("schedule:completed");
    }

    @Test
    void aDumpAndRestoreLosesNothingAndAFeedsCursorLeadsOn() throws IOException, SQLException {
        rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0, 'labels': {'a': 'b'}");
        rig.owner.answers(500, "no");
        rig.tickAt("10:01:00");
        String cursor = "cursor="
                + fields(shown(new Feed(rig.transactions()).read(rig.access, query("limit=1"))), "next_cursor");
        rig.stopNodes();

        DatabaseLogin original = TestDatabase.POSTGRES.superuser("cron");
        DatabaseLogin copy = TestDatabase.POSTGRES.createDatabase("restored");
        Map<String, String> login = Map.of("PGUSER", original.user(), "PGPASSWORD", original.password());
        programs.start(
                        login,
                        Programs.installed("pg_dump"),
                        "--format=custom",
                        "--file=dump",
                        original.url().substring(5))
                .exits(0);
        programs.start(
                        login,
                        Programs.installed("pg_restore"),
                        "--exit-on-error",
                        "--dbname=" + copy.url().substring(5),
                        "dump")
                .exits(0);
        try (Connection before = original.connect();
                Connection after = TestDatabase.POSTGRES.superuser("restored").connect()) {
            assertThat(contents(after)).isEqualTo(contents(before));
        }

        useDatabase(copy.url());
        rig.owner.answers(200, "");
        rig.tickAt("10:02:00");
        assertThat(each(items(shown(new Feed(rig.transactions()).read(rig.access, query(cursor)))), "type"))
                .containsExactly("sentin8:cron:schedule:failed", "sentin8:cron:schedule:completed");
    }

    private void useDatabase(String url) {
        SchemaCheck.run(new DatabaseLogin(url, TestDatabase.SERVICE.user(), TestDatabase.SERVICE.password()));
        rig.stopNodes();
        rig.addNode(Map.of("CRON_DB_URL", url));
    }

    private static Map<String, List<JsonNode>> contents(Connection connection) throws SQLException {
        Map<String, List<JsonNode>> tables = new TreeMap<>();
        for (String table : TestDatabase.column(
                connection,
                "select tablename from pg_tables where schemaname = 'cron' and tablename <> 'schema_history'")) {
            tables.put(
                    table,
                    TestDatabase.column(connection, "select to_jsonb(t) from cron." + table + " t order by 1").stream()
                            .map(Documents::parse)
                            .toList());
        }
        return tables;
    }
}

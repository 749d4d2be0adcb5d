package io.sentin8.cron.launcher;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.feed.Feed;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.lifecycle.Runs;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.testing.DirectWorker;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Data outlives releases and servers. */
class StoredDataTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @RegisterExtension
    final Programs programs = new Programs();

    /** A bare dump is restored by the owner, without the owners and grants that it had. */
    @ParameterizedTest
    @CsvSource({"1, false", "1, true", "2, false", "2, true", "3, false", "3, true", "4, false", "4, true"})
    void aDumpOfAReleasedSchemaUpgradesWholeAndFires(int version, boolean bare) throws IOException, SQLException {
        String name = "version_" + version + "_" + bare;
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase(name);
        DatabaseLogin service = TestDatabase.service(owner.url());
        String dump = Files.readString(Path.of("src/test/resources/schema-version-" + version + ".sql"));
        try (Connection superuser = TestDatabase.POSTGRES.superuser(name).connect()) {
            if (bare) {
                TestDatabase.execute(owner, dump.replaceAll("(?m)^(GRANT|REVOKE|ALTER .* OWNER TO) .*;$", ""));
            } else {
                TestDatabase.execute(superuser, dump);
            }
            Map<String, List<JsonNode>> before = contents(superuser);
            assertThat(before.values()).noneMatch(List::isEmpty);
            if (bare || version < SchemaCheck.VERSION) {
                assertThatThrownBy(() -> SchemaCheck.run(service))
                        .hasMessageContainingAll(bare ? "may not use" : "version is " + version, "init-db");
            }
            if (bare || version < 3) {
                assertThat(followManual("pg_dump", owner).exits(1)).contains("permission denied");
            }

            assertThat(SchemaSetup.run(owner, service)).isEqualTo(SchemaCheck.VERSION - version);
            assertThat(SchemaSetupTest.rights(service)).isEqualTo(SchemaSetupTest.rights(TestDatabase.SERVICE));
            Map<String, List<JsonNode>> after = version < 3 ? asInVersion2(superuser) : contents(superuser);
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
    void workThatIsUnderWayAtTheUpgradeGoesOn() throws IOException, SQLException {
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("under_way");
        String digest = "03bb3e5c-b230-7000-8000-2bc426c2aa10";
        String leased = "03bb3e5c-3d00-7000-8000-2bc426c2aa10";
        UUID token = UUID.randomUUID();
        TestDatabase.execute(
                TestDatabase.POSTGRES.superuser("under_way"),
                Files.readString(Path.of("src/test/resources/schema-version-2.sql")) + """
                update cron.open_job set status = 'running', lease_token = '%s', started_at = '2100-01-04T10:02:00Z',
                                         lease_expires_at = '2100-01-04T10:03:00Z' where id = '%s';
                update cron.open_job set payload = '"former"', trigger = 'manual', first_trigger = 'manual', request_key = 'once'
                where schedule_name = 'mail.digest' and status = 'pending';
                update cron.dead_letter set payload = '{"of": "then"}';
                insert into cron.ended_job
                select env, '03bb3e5e-11c0-7001-8000-000000000001', schedule_id, schedule_name, scheduled_for, 'manual',
                       '03bb3e5e-11c0-7001-8000-000000000001', 'manual', null, chr(9) || '03bb3e5d-2760-7000-0000-000000000000',
                       'completed', 0, null, '[{"started_at":"2100-01-04T10:02:00Z","duration_ms":3}]', null, null, ended_at
                from cron.ended_job where schedule_name = 'mail.digest'""".formatted(token, leased));
        SchemaSetup.run(owner, TestDatabase.service(owner.url()));
        useDatabase(owner.url());
        rig.setTime("10:02:30");
        UUID schedule = UUID.fromString(digest);
        DirectWorker worker = new DirectWorker(false);

        rig.node()
                .waitingWorkers()
                .lease(
                        rig.access,
                        "mail",
                        body("{'complete': [{'id': '" + leased + "', 'lease_token': '" + token + "'}]}"),
                        worker);
        new DeadLetters(rig.transactions())
                .discard(rig.access, id(rig.deadLetters().get(0)));

        assertThat(fields(worker.reply.join(), "stale", "items/0/payload")).isEqualTo("[] former");
        assertThat(id(shown(new Runs(rig.transactions()).runNow(rig.access, schedule, "once", null))))
                .isEqualTo(id(worker.leased.join().get(0)));
        assertThat(fields(
                        shown(new Backfill(rig.transactions())
                                .run(
                                        rig.access,
                                        schedule,
                                        query("from=2100-01-04T10:00:00Z", "to=2100-01-04T10:02:00Z"))),
                        "count"))
                .isEqualTo("0");
        assertThat(each(rig.jobs("status=completed"), "backfill", "attempts/0/duration_ms"))
                .containsExactly("false 30000", "true 3");
        String afterTheFifth = Base64.getUrlEncoder().withoutPadding().encodeToString("prod/events 5".getBytes(UTF_8));
        List<JsonNode> events = rig.events();
        assertThat(items(shown(new Feed(rig.transactions()).read(rig.access, query("cursor=" + afterTheFifth)))))
                .isEqualTo(events.subList(5, events.size()));
        assertThat(each(events, "type", "data/payload"))
                .endsWith("sentin8:cron:schedule:completed null", "sentin8:cron:dlq:discarded {\"of\":\"then\"}");
    }

    @Test
    void anUpgradeOutlastsADeadlockWithANodeThatIsStillRunning() throws IOException, SQLException {
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("in_use");
        DatabaseLogin superuser = TestDatabase.POSTGRES.superuser("in_use");
        TestDatabase.execute(superuser, Files.readString(Path.of("src/test/resources/schema-version-2.sql")));
        try (Connection oldNode = superuser.connect()) {
            TestDatabase.execute(oldNode, "set deadlock_timeout = '1 min'; begin; select from cron.schedule");
            CompletableFuture<Integer> upgrade =
                    CompletableFuture.supplyAsync(() -> SchemaSetup.run(owner, TestDatabase.service(owner.url())));
            patiently()
                    .until(() -> !TestDatabase.column(oldNode, "select pid from pg_locks where not granted")
                            .isEmpty());

            TestDatabase.execute(oldNode, "select from cron.schedule_state; commit");

            assertThat(upgrade.join()).isEqualTo(SchemaCheck.VERSION - 2);
        }
    }

    @Test
    void theManualsBackupRestoresOnANewServerWithNoSuperuserAndAFeedsCursorLeadsOn() throws IOException, SQLException {
        rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0, 'labels': {'a': 'b'}");
        rig.target(
                new Access(Rig.OPERATOR, new Environment("staging")),
                "owner",
                "'url_prefix': '" + rig.owner.url() + "'");
        TestDatabase.execute("insert into cron.oauth_client values ('issuer', 'id', 'secret')");
        rig.owner.answers(500, "no");
        rig.tickAt("10:01:00");
        String cursor = "cursor="
                + fields(shown(new Feed(rig.transactions()).read(rig.access, query("limit=1"))), "next_cursor");
        rig.stopNodes();

        assertThat(followManual("pg_dump", TestDatabase.SERVICE).exits(1)).contains("permission denied");
        followManual("pg_dump", TestDatabase.POSTGRES.createDatabase("cron")).exits(0);
        try (PrivatePostgres server = new PrivatePostgres(
                TestDatabase.folderWithSamePasswords(programs.folder().resolve("new")))) {
            server.start();
            DatabaseLogin owner = server.createDatabase("restored");
            followManual("pg_restore", owner).exits(0);
            try (Connection before = TestDatabase.superuser();
                    Connection after = server.superuser("restored").connect()) {
                assertThat(contents(after)).isEqualTo(contents(before));
            }
            assertThat(SchemaSetupTest.rights(owner)).isEqualTo(SchemaSetupTest.rights(TestDatabase.SERVICE));

            useDatabase(owner.url());
            rig.owner.answers(200, "");
            rig.tickAt("10:02:00");
            assertThat(each(items(shown(new Feed(rig.transactions()).read(rig.access, query(cursor)))), "type"))
                    .containsExactly("sentin8:cron:schedule:failed", "sentin8:cron:schedule:completed");
            rig.stopNodes();
        }
    }

    @Test
    void aSuperusersDumpRestoredWithoutOwnersIsRefusedUntilInitDbRepairsIt() throws IOException, SQLException {
        rig.create(Rig.EVERY_MINUTE);
        DatabaseLogin owner = TestDatabase.POSTGRES.createDatabase("no_owner");
        DatabaseLogin service = TestDatabase.service(owner.url());
        programs.start(
                        TestDatabase.clientSettings(TestDatabase.POSTGRES.superuser("cron")),
                        Programs.installed("pg_dump"),
                        "--no-owner",
                        "--file=dump.sql")
                .exits(0);
        programs.start(TestDatabase.clientSettings(owner), Programs.installed("psql"), "--file=dump.sql")
                .exits(0);
        assertThatThrownBy(() -> SchemaCheck.run(service)).hasMessageContainingAll("belongs to cron_owner", "init-db");

        SchemaSetup.run(owner, service);

        useDatabase(owner.url());
        rig.tickAt("10:01:00");
        assertThat(rig.history()).containsExactly("10:01:00 completed");
    }

    /** Runs the manual's block of commands that uses this program. */
    private Programs.Run followManual(String program, DatabaseLogin login) throws IOException {
        Programs.installed(program);
        String commands = Pattern.compile("```sh\n([^`]*)```")
                .matcher(Files.readString(Path.of("docs/operations.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(program + " "))
                .findFirst()
                .orElseThrow();
        Path launcher = Files.writeString(
                programs.folder().resolve("sentin8-cron"),
                "#!/bin/sh\nexec '%s' -XX:TieredStopAtLevel=1 %s \"$@\"\n"
                        .formatted(Programs.jdk("java"), Main.class.getName()));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        Map<String, String> settings = TestDatabase.settings();
        settings.putAll(TestDatabase.clientSettings(login));
        settings.putAll(Map.of(
                "PATH", programs.folder() + ":" + System.getenv("PATH"),
                "CLASSPATH", System.getProperty("java.class.path"),
                "CRON_DB_URL", login.url(),
                "CRON_DB_ADMIN_USER", login.user(),
                "CRON_DB_ADMIN_PASSWORD", login.password()));
        return programs.start(settings, "sh", "-ec", commands);
    }

    private void useDatabase(String url) {
        SchemaCheck.run(TestDatabase.service(url));
        rig.stopNodes();
        rig.addNode(Map.of("CRON_DB_URL", url));
    }

    /** With each payload back in the rows that refer to it, and tables under their old names. */
    private static Map<String, List<JsonNode>> asInVersion2(Connection connection) throws SQLException {
        Map<String, List<JsonNode>> tables = contents(connection);
        tables.put("event", tables.get("event_batch"));
        tables.put("duty", tables.get("leader_lease"));
        for (String table : List.of("open_job", "dead_letter")) {
            tables.put(table, rows(connection, """
                    (select holder.*, payload from cron.%s holder, cron.payload kept
                     where (kept.env, kept.schedule_id, version) = (holder.env, holder.schedule_id, payload_version))""".formatted(table)));
        }
        return tables;
    }

    private static List<JsonNode> rows(Connection connection, String table) throws SQLException {
        return TestDatabase.column(connection, "select to_jsonb(t) from " + table + " t order by 1").stream()
                .map(Documents::parse)
                .toList();
    }

    private static Map<String, List<JsonNode>> contents(Connection connection) throws SQLException {
        Map<String, List<JsonNode>> tables = new TreeMap<>();
        for (String table : TestDatabase.column(
                connection,
                "select tablename from pg_tables where schemaname = 'cron' and tablename <> 'schema_history'")) {
            tables.put(table, rows(connection, "cron." + table));
        }
        return tables;
    }
}

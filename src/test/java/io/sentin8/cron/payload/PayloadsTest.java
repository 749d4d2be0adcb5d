package io.sentin8.cron.payload;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PayloadsTest {
    private static final String LARGE = "x".repeat(40_000);

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void jobsLettersEventsAndAuditEntriesKeepThePayloadOfTheirTime() {
        UUID id = failOnceWith("first");
        rig.patch(id, "'payload': 'second'");
        rig.run(id);
        rig.patch(id, "'payload': 'third'");
        republish();
        rig.tick();

        assertThat(rig.owner.calls().stream().map(call -> call.field("payload")))
                .containsExactly("first", "second", "first");
        assertThat(each(rig.events(), "data/payload"))
                .containsExactly("first", "first", "second", "third", "first", "second", "first");
        assertThat(each(
                        items(shown(new Journal(rig.transactions()).read(rig.access, query("schedule_id=" + id)))),
                        "before/payload",
                        "after/payload"))
                .contains("- first", "first second", "second third");
    }

    @Test
    void aPayloadIsStoredOnce() throws IOException, SQLException {
        UUID id = failOnceWith("only once");
        rig.run(id);
        rig.patch(id, "'max_retries': 1");
        assertThat(tablesWith("only once")).containsExactly("cron.schedule");

        rig.patch(id, "'payload': 2");

        assertThat(tablesWith("only once")).containsExactly("cron.former_payload");
    }

    @Test
    void aLargePayloadThatWasReplacedStaysOnlyWhileALetterOrAJobHasIt() throws IOException, SQLException {
        UUID id = failOnceWith(LARGE);
        rig.patch(id, "'payload': 2");
        rig.node().removeExpired();
        republish();
        rig.node().removeExpired();
        rig.tick();
        assertThat(rig.owner.calls())
                .hasSize(2)
                .allMatch(call -> call.field("payload").equals(LARGE));

        rig.node().removeExpired();

        assertThat(tablesWith(LARGE)).isEmpty();
        assertThat(fields(rig.events().get(0), "data/payload_omitted")).isEqualTo("true");
    }

    private UUID failOnceWith(String payload) {
        UUID id = rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0, 'payload': '" + payload + "'");
        rig.owner.answers(500, "");
        rig.tickAt("10:01:00");
        rig.owner.answers(200, "");
        return id;
    }

    private void republish() {
        new DeadLetters(rig.transactions())
                .republish(rig.access, id(rig.deadLetters().get(0)));
    }

    /** A table comes once for each of its rows that has the text. */
    private static List<String> tablesWith(String text) throws IOException, SQLException {
        try (Connection connection = TestDatabase.superuser()) {
            return TestDatabase.column(
                    connection,
                    TestDatabase.tenantTables().stream()
                            .map(table -> "select '%1$s' from %1$s stored where strpos(stored::text, '%2$s') > 0"
                                    .formatted(table, text))
                            .collect(Collectors.joining(" union all ")));
        }
    }
}

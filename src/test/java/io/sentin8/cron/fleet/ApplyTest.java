package io.sentin8.cron.fleet;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.quoted;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class ApplyTest {
    @RegisterExtension
    final Rig rig = new Rig();

    /** Each schedule is a name under the prefix, and may have more members after a comma. */
    private JsonNode apply(String options, String... schedules) {
        return apply(rig.transactions(), options, schedules);
    }

    private JsonNode apply(Transactions transactions, String options, String... schedules) {
        String list = Stream.of(schedules)
                .map(schedule -> rig.definition("'name': 'app." + schedule.replaceFirst("(,|$)", "'$1")
                        + (schedule.contains("cron_") ? "" : ", " + Rig.EVERY_MINUTE)))
                .collect(Collectors.joining(","));
        return shown(new Apply(transactions)
                .apply(rig.access, body("{'prefix': 'app.', " + options + "'schedules': [" + list + "]}")));
    }

    private static String summary(JsonNode difference) {
        return fields(difference, "created", "updated", "deleted", "unchanged")
                .replace("\"", "")
                .replace("app.", "");
    }

    private List<JsonNode> stored() {
        return items(shown(new Catalogue(rig.transactions()).list(rig.access, query())));
    }

    @Test
    void aDryRunShowsExactlyWhatTheRealOneDoesAndLeavesNoTrace() {
        rig.create("'name': 'application', " + Rig.EVERY_MINUTE);
        apply("", "a", "b", "c");
        String[] next = {"a", "b, 'cron_expression': '0 12 * * *', 'payload': [1.10]", "d"};

        JsonNode rehearsed = apply("'prune': true, 'dry_run': true, ", next);
        assertThat(rig.events()).hasSize(4);
        assertThat(summary(rehearsed)).isEqualTo("[d] [b] [c] [a]");
        assertThat(fields(rehearsed, "changes/1/fields/0", "changes/1/fields/1/field", "changes/1/next_fires/0"))
                .isEqualTo(
                        quoted(
                                "{'field':'cron_expression','old':'* * * * *','new':'0 12 * * *'} payload 2100-01-04T12:00:00Z"));

        assertThat(apply("'prune': true, ", next).path("changes")).isEqualTo(rehearsed.path("changes"));
        assertThat(each(stored(), "name")).containsExactly("app.a", "app.b", "app.d", "application");
    }

    @Test
    void whatIsUnchangedIsNotWritten() throws IOException, SQLException {
        String[] many = IntStream.range(0, 1_000)
                .mapToObj(index -> "s" + index + ", 'labels': {'a': 'b'}")
                .toArray(String[]::new);
        apply("", many);
        try (Connection connection = TestDatabase.superuser()) {
            String newestWrite =
                    "select greatest((select max(xmin::text::bigint) from cron.schedule), (select max(xmin::text::bigint) from cron.schedule_state),"
                            + " (select max(xmin::text::bigint) from cron.event_batch), (select max(xmin::text::bigint) from cron.audit))";
            List<String> before = TestDatabase.column(connection, newestWrite);

            assertThat(apply("'prune': true, ", many).path("unchanged")).hasSize(1_000);
            assertThat(TestDatabase.column(connection, newestWrite)).isEqualTo(before);
        }
    }

    @Test
    void pruningAllOrMoreThanTenNeedsForce() {
        apply("", IntStream.range(0, 12).mapToObj(index -> "s" + index).toArray(String[]::new));

        assertThat(summary(apply("", "s0"))).isEqualTo("[] [] [] [s0]");
        assertThat(refusal(() -> apply("'prune': true, ", "s0"))).startsWith("409 prune: would delete 11 of the 12");
        assertThat(apply("'prune': true, ", "s0", "s1").path("deleted")).hasSize(10);
        assertThat(refusal(() -> apply("'prune': true, ", "new"))).startsWith("409 prune: would delete 2 of the 2");
        assertThat(summary(apply("'prune': true, 'force': true, "))).isEqualTo("[] [] [s0,s1] []");
    }

    @Test
    void itLiftsItsOwnPauseAndNeverAnOperators() {
        apply("", "mine, 'status': 'paused'", "taken-over, 'status': 'paused'", "theirs");
        stored().subList(1, 3).forEach(schedule -> rig.patch(id(schedule), "'status': 'paused'"));
        apply("", "mine, 'status': 'paused'", "taken-over, 'status': 'paused'", "theirs, 'status': 'paused'");

        assertThat(apply("", "mine", "taken-over", "theirs, 'max_retries': 9").path("kept_paused"))
                .hasSize(2);
        assertThat(each(stored(), "status", "max_retries")).containsExactly("active 3", "paused 3", "paused 9");
    }

    @Test
    void oneBadScheduleChangesNothing() {
        apply("", "a");

        assertThat(refusal(() -> apply("", "new", "a, 'cron_expression': '0 0 30 2 *'")))
                .startsWith("400 schedules[1].cron_expression: has no fire");
        assertThat(refusal(() -> apply("", "a", "a"))).isEqualTo("400 schedules[1].name: app.a is in the list twice");
        assertThat(refusal(() ->
                        new Apply(rig.transactions()).apply(rig.access, body("{'prefix': 'app', 'schedules': []}"))))
                .contains("must end in a dot");
        assertThat(refusal(() -> apply("'dry_run': 'true', ", "new")))
                .isEqualTo("400 dry_run: must be true or false, without quotes");
        assertThat(each(stored(), "name", "version")).containsExactly("app.a 1");
    }

    @Test
    void ofDeploysAtOnceOneWinsWhole() {
        race(
                6,
                index -> apply(
                        "'prune': true, 'force': true, ",
                        "shared, 'payload': " + index,
                        "only-" + index + ", 'payload': " + index));

        assertThat(each(stored(), "payload")).hasSize(2).containsOnly(fields(stored().get(0), "payload"));
    }

    @Test
    void aSmallRequestHoldsLittleMemoryHoweverLargeTheSchedulesThatItChangesOrPrunes() {
        String[] names = IntStream.range(0, 100).mapToObj(index -> "s" + index).toArray(String[]::new);
        apply("", names);
        TestDatabase.execute("update cron.schedule set payload = '\"' || repeat('x', 1000000) || '\"'");
        AtomicInteger asked = new AtomicInteger();
        LongSummaryStatistics heap = new LongSummaryStatistics();
        // The transaction reads the clock for each schedule, which is a chance to see what it holds.
        InstantSource clock = () -> {
            if (asked.getAndIncrement() % 100 == 0) {
                System.gc();
                heap.accept(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            }
            return Rig.time("10:00:30");
        };

        try (Database database = Database.forRequests(TestDatabase.SERVICE, 1)) {
            JsonNode difference = apply(
                    new Transactions(database, clock), "'prune': true, 'force': true, ", Arrays.copyOf(names, 50));
            assertThat(List.of(
                            difference.path("updated").size(),
                            difference.path("deleted").size()))
                    .containsExactly(50, 50);
        }

        assertThat(heap.getCount()).isGreaterThan(3);
        assertThat(heap.getMax() - heap.getMin()).isLessThan(25L << 20);
    }

    @Test
    void theOldValuesInAReplyAreBounded() {
        String[] names = IntStream.range(0, 200).mapToObj(index -> "s" + index).toArray(String[]::new);
        apply("", names);
        TestDatabase.execute(
                "update cron.schedule set payload = '\"' || repeat('x', 8000) || '\"', description = repeat('y', 4000)");

        JsonNode difference = apply("", names);

        assertThat(difference.toString().length()).isLessThan(1_300_000);
        assertThat(fields(difference, "changes/0/fields/0/old")).hasSize(4_000);
        assertThat(fields(difference, "changes/199/fields/0/old")).isEqualTo("(4002 characters)");
    }
}

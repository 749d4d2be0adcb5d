package io.sentin8.cron.catalogue;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.RowsRead;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A filtered page reads in proportion to its matches or its length, and not to the environment. */
class ListWorkTest {
    private static final List<String> SORTS = List.of("name", "name_desc", "newest", "next_run_at");

    /** Names, ids and due times all rise with n. Each hundred is due together. */
    private static final String FILL = """
            insert into cron.schedule (env, id, name, labels, schedule_type, cron_expression, timezone, base_url, internal_path,
                                       address, payload, max_retries, retry_base_ms, retry_cap_ms, timeout_ms, overlap,
                                       jitter_ms, status, version, created_at, updated_at)
            select 'prod', lpad(to_hex(n), 32, '0')::uuid, 's' || lpad(n::text, 6, '0'), '{}', 'cron', '0 * * * *', 'UTC', host, '/',
                   host || '/', 'null', 0, 100, 100, 100, 'skip', 0, 'active', 1, now(), now()
            from generate_series(1, %1$d) n, lateral (select case when %2$s then 'http://gone' else '%3$s' end as host) url;
            insert into cron.schedule_state (env, id, paused, due_at, overdue)
            select 'prod', lpad(to_hex(n), 32, '0')::uuid, false, '2101-01-01'::timestamptz + n / 100 * interval '1 hour', %2$s
            from generate_series(%1$d, 1, -1) n;
            insert into cron.schedule_label
            select env, 'fleet=all', id from cron.schedule_state union all select env, 'team=a', id from cron.schedule_state where overdue""";

    @RegisterExtension
    final Rig rig = new Rig();

    /** Deleted rows would stay in the indexes, for later tests to count. */
    @AfterEach
    void empty() {
        TestDatabase.execute("truncate cron.schedule, cron.schedule_state, cron.schedule_label");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fewMatchesAreFoundByTheirIndex(boolean withStatistics) throws IOException, SQLException {
        fill(20_000, "n % 4000 = 2000", withStatistics);
        long before = RowsRead.soFar(rig);

        for (String sort : SORTS) {
            for (String filter : List.of("overdue=true", "stranded=true", "label=team=a")) {
                assertThat(page("sort=" + sort, filter).items()).hasSize(5);
            }
        }
        assertThat(fields(
                        shown(new BulkPause(rig.transactions())
                                .pause(rig.access, query("overdue=true", "dry_run=true"))),
                        "count"))
                .isEqualTo("5");

        assertThat(RowsRead.soFar(rig) - before).isBetween(1L, 1_000L);
    }

    @Test
    void manyMatchesFillAPageWithoutBeingAllRead() throws IOException, SQLException {
        fill(40_000, "true", true);
        long before = RowsRead.soFar(rig);

        for (String sort : SORTS) {
            assertThat(page("sort=" + sort, "overdue=true").items()).hasSize(100);
        }

        // Counting them stops at 10,000, in two indexes.
        assertThat((RowsRead.soFar(rig) - before) / SORTS.size()).isBetween(1L, 25_000L);
    }

    @Test
    void pagesLeadThroughEveryMatchOnceAcrossStretchesThatHaveNone() {
        fill(7_000, "(n between 2201 and 3300 or n > 6000)", true);

        for (String sort : SORTS) {
            Page<Schedule> page = page("sort=" + sort, "label=fleet=all", "overdue=true");
            List<String> names = new ArrayList<>(each(items(shown(page)), "name"));
            while (page.nextCursor() != null) {
                page = page("sort=" + sort, "label=fleet=all", "overdue=true", "cursor=" + page.nextCursor());
                names.addAll(each(items(shown(page)), "name"));
            }

            assertThat(names)
                    .as(sort)
                    .hasSize(2_100)
                    .doesNotHaveDuplicates()
                    .isSortedAccordingTo(
                            sort.matches("name|next_run_at") ? Comparator.naturalOrder() : Comparator.reverseOrder());
        }
    }

    /** The schedules that meet the condition are overdue and stranded, and have the label team=a. */
    private void fill(int count, String condition, boolean withStatistics) {
        empty();
        TestDatabase.execute("vacuum analyze");
        TestDatabase.execute(FILL.formatted(count, condition, rig.owner.url()));
        if (withStatistics) {
            TestDatabase.execute("analyze");
        }
    }

    private Page<Schedule> page(String... fields) {
        return new Catalogue(rig.transactions()).list(rig.access, query(fields));
    }
}

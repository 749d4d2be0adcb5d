package io.sentin8.cron.catalogue;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.items;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.testing.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CatalogueTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({"name, a b c d e f", "NAME_DESC, f e d c b a", "newest, f b e a d c", "next_run_at, d a e b c"})
    void eachOrderPagesThroughItsSchedulesOnce(String sort, String expected) {
        rig.create("'name': 'c', 'cron_expression': '@daily'");
        Stream.of("d", "a", "e", "b").forEach(name -> rig.create("'name': '" + name + "', " + EVERY_MINUTE));
        rig.create("'name': 'f', 'status': 'paused', " + EVERY_MINUTE);
        Catalogue catalogue = new Catalogue(rig.transactions());

        Stream<Page<Schedule>> pages = Stream.iterate(
                catalogue.list(rig.access, query("sort=" + sort, "limit=1")),
                Objects::nonNull,
                page -> page.nextCursor() == null
                        ? null
                        : catalogue.list(rig.access, query("sort=" + sort, "limit=2", "cursor=" + page.nextCursor())));

        assertThat(pages.flatMap(page -> each(items(shown(page)), "name").stream()))
                .containsExactly(expected.split(" ", -1));
    }

    @Test
    void eachFilterNarrowsTheList() {
        rig.target(rig.access, "reports", "'url_prefix': '" + rig.owner.url() + "/reports'");
        rig.create("'name': 'a_1', 'labels': {'team': 'x=y', 'tier': '1'}, " + EVERY_MINUTE);
        rig.create("'name': 'a.2', 'labels': {'tier': '1'}, 'status': 'paused', " + EVERY_MINUTE);
        rig.create("'name': 'b', 'run_at': '2100-02-01T00:00:00Z', 'target_config': {'base_url': '" + rig.owner.url()
                + "/reports'}");
        rig.delete(rig.create("'name': 'c', " + EVERY_MINUTE));

        assertThat(names()).containsExactly("a.2", "a_1", "b");
        assertThat(names("name=A_")).containsExactly("a_1");
        assertThat(names("status=paused")).containsExactly("a.2");
        assertThat(names("status=deleted")).containsExactly("c");
        assertThat(names("schedule_type=one_shot")).containsExactly("b");
        assertThat(names("label=tier=1")).containsExactly("a.2", "a_1");
        assertThat(names("label=tier=1", "label=team=x=y")).containsExactly("a_1");
        assertThat(names("target=reports")).containsExactly("b");
        assertThat(names("target=owner")).containsExactly("a.2", "a_1");
        assertThat(names("target=unknown")).isEmpty();

        rig.patch(id(items(page("name=a_1")).get(0)), "'labels': {'tier': '2'}");
        assertThat(names("label=tier=1")).containsExactly("a.2");
        assertThat(names("label=tier=2", "label=team=x=y")).containsExactly("a_1");
    }

    @Test
    void aSearchFindsAnyPartOfANameAndTakesEachCharacterAsItIs() {
        Stream.of("billing.night_run", "night.watch", "a.nightxrun", "day")
                .forEach(name -> rig.create(
                        "'name': '" + name + "', 'labels': {'of': '" + name.charAt(0) + "'}, " + EVERY_MINUTE));
        rig.delete(rig.create("'name': 'old.night', " + EVERY_MINUTE));

        assertThat(names("search= NIGHT ")).containsExactly("a.nightxrun", "billing.night_run", "night.watch");
        assertThat(names("search=t_r")).containsExactly("billing.night_run");
        assertThat(Stream.of("%", "\\").flatMap(part -> names("search=" + part).stream()))
                .isEmpty();
        assertThat(names("search=night", "sort=newest"))
                .containsExactly("a.nightxrun", "night.watch", "billing.night_run");
        assertThat(names("search=night", "label=of=n")).containsExactly("night.watch");
        assertThat(names("search=night", "status=deleted")).containsExactly("old.night");
        String cursor = "cursor=" + fields(page("search=night", "sort=name_desc", "limit=1"), "next_cursor");
        assertThat(names("search=night", "sort=name_desc", cursor)).containsExactly("billing.night_run", "a.nightxrun");
    }

    @Test
    void cursorsLeadThroughEveryScheduleOnce() {
        rig.createMany(rig.access, 250, EVERY_MINUTE);
        List<String> seen = new ArrayList<>();

        JsonNode page = page();
        seen.addAll(each(items(page), "name"));
        while (!page.path("next_cursor").isNull()) {
            page = page("cursor=" + fields(page, "next_cursor"));
            seen.addAll(each(items(page), "name"));
        }

        assertThat(seen).hasSize(250).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aPageOfLargeSchedulesEndsEarly() {
        IntStream.range(0, 5)
                .forEach(index -> rig.create(EVERY_MINUTE + ", 'payload': '" + "x".repeat(1_000_000) + "'"));

        assertThat(items(page())).hasSize(3);
        assertThat(names("cursor=" + fields(page(), "next_cursor"))).hasSize(2);
    }

    @Test
    void jobsAreFilteredByTimeWithBothEndsIncluded() {
        rig.create(EVERY_MINUTE);
        Stream.of("10:01:00", "10:02:00", "10:03:00", "10:04:00").forEach(rig::tickAt);

        assertThat(each(rig.jobs("from=2100-01-04T10:02:00Z", "to=2100-01-04T11:03:00 01:00"), "scheduled_for"))
                .containsExactly("2100-01-04T10:02:00Z", "2100-01-04T10:03:00Z");
        assertThat(rig.jobs("from=0001-01-01T00:00:00Z", "to=9999-12-31T23:59:59Z"))
                .hasSize(4);
    }

    private JsonNode page(String... filters) {
        return shown(new Catalogue(rig.transactions()).list(rig.access, query(filters)));
    }

    private List<String> names(String... filters) {
        return each(items(page(filters)), "name");
    }
}

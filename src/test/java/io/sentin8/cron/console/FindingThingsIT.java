package io.sentin8.cron.console;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Browser;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.timing.WallClock;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** An operator finds the way by names, lists and plain words. */
@ExtendWith(ArquillianExtension.class)
class FindingThingsIT {
    private static final String YEARLY = "'cron_expression': '@yearly'";

    @RegisterExtension
    static final Browser browser = new Browser();

    private final Owner owner = new Owner();
    private final Client api = Client.inNewEnvironment().calling(owner);

    @BeforeEach
    void signIn() {
        browser.signIn(api);
    }

    @AfterEach
    void close() {
        owner.close();
    }

    @Test
    void listsAreFilteredByNamesThatArePickedFromSuggestions() {
        owner.answers(500, "");
        api.failOnce(owner, "billing.nightly", "");
        api.failOnce(owner, "search.index", "");
        api.post("schedules", "{'name': 'digest', " + YEARLY + ", 'target_config': {'queue': 'mail', 'job_type': 't'}}")
                .expect(201);

        for (String page : List.of("jobs", "dead-letters", "audit")) {
            assertThat(browser.open(page).suggest("schedule_name", "NIGHT")).containsExactly("billing.nightly");
            browser.find("#schedule_name_panel .ui-autocomplete-item").click();
            browser.follow("#filter-go");
            assertThat(browser.texts("td a.name")).as(page).isNotEmpty().containsOnly("billing.nightly");
        }
        browser.open("forecast").find("#target .ui-autocomplete-dropdown").click();
        browser.awaitText("#target_panel", "owner\nqueue:mail");
    }

    @Test
    void aPickedDayEndsWithItsLastSecond() throws IOException {
        browser.open("jobs").find("#to .ui-datepicker-trigger").click();
        browser.find("#to_panel .ui-datepicker-today a").click();
        browser.screenshot("picker");

        assertThat(browser.value("#to_input")).endsWith(" 23:59:59");
    }

    @Test
    void thePickerGoesOnFromATimeThatWasTyped() {
        browser.open("edit").choose("#schedule_type", "one_shot");
        browser.type("#run_at_input", "2100-01-31 9:00");
        browser.find("#run_at .ui-datepicker-trigger").click();
        browser.find("#run_at_panel .ui-hour-picker .ui-picker-up").click();

        assertThat(browser.value("#run_at_input")).isEqualTo("2100-01-31 10:00:00");
        browser.awaitText("#preview", "Once, at Sun 31 Jan 2100 10:00:00");
    }

    @Test
    void enterSubmitsWhileSuggestionsAreOpenAndAPartOfANameIsNoAllClear() {
        api.create(owner, "nightly", YEARLY);

        browser.open("jobs").suggest("schedule_name", "night");
        browser.leave(() -> browser.find("#schedule_name_input").sendKeys(Keys.ENTER));

        assertThat(browser.text("#problem")).startsWith("Schedule: no schedule is named night");
    }

    @Test
    void pagesLeadOnAndBack() {
        api.post(
                        "schedules/batch",
                        IntStream.range(100, 220)
                                .mapToObj(number ->
                                        "{'name': 's%d', %s, 'target_config': {'queue': 'q', 'job_type': 't'}}"
                                                .formatted(number, YEARLY))
                                .collect(Collectors.joining(",", "{'schedules': [", "]}")))
                .expect(200);

        browser.open("schedules?search=s").follow("[rel=next]");
        browser.follow("[rel=next]");
        assertThat(browser.text("td .name")).isEqualTo("s200");
        browser.follow("[rel=prev]");
        assertThat(browser.text("td .name")).isEqualTo("s150");
        browser.follow("[rel=prev]");
        assertThat(browser.text("td .name")).isEqualTo("s100");
        assertThat(browser.open("bulk?search=s").text("#would-pause")).contains("Not shown: 20 more schedules");
    }

    @Test
    void anUnknownAddressGetsAPageThatLeadsHome() {
        browser.driver().get(api.url() + "/no-such/page");

        assertThat(browser.text("h1")).isEqualTo("No such page");
        browser.follow(".button");
        assertThat(browser.text("h1")).endsWith("Overview");
    }

    @Test
    void anErrorSitsOnAFieldInSightAndNamesNoCall() {
        api.create(owner, "taken", YEARLY);
        browser.open("edit").type("#name", "taken");
        browser.type("#cron_expression", "@daily");
        browser.choose("#delivery", "queue");
        browser.follow("#save");
        assertThat(browser.texts(".error")).containsExactly("is required", "is required");
        assertThat(browser.driver().switchTo().activeElement().getDomAttribute("id"))
                .isEqualTo("queue_input");

        browser.choose("#delivery", "callback");
        browser.type("#base_url_input", owner.url());
        browser.follow("#save");
        assertThat(browser.text("#name-help")).endsWith("pick another name, or change that schedule");

        browser.type("#name", "new");
        browser.type("#base_url_input", "https://unknown.internal");
        browser.follow("#save");
        assertThat(browser.text("#base_url-help")).endsWith("registers one");
    }

    @Test
    void explainSpeaksInTheReadersZoneAndLeadsToTheJobInTheWay() {
        UUID id = id(api.post(
                        "schedules",
                        "{'name': 'slow', 'interval_ms': 1000, 'overlap': 'skip', 'target_config': {'queue': 'q', 'job_type': 't'}}")
                .expect(201));
        String skipped = fields(api.awaitItems("jobs?status=skipped", 1).get(0), "scheduled_for");
        api.send("PATCH", "schedules/" + id, "{'status': 'paused'}").expect(200);
        JsonNode first = api.list("jobs?status=pending").get(0);

        assertThat(browser.open("schedule?id=" + id + "&at=" + skipped).text("#explain .prose"))
                .contains("the job for "
                        + new WallClock(ZoneId.of("America/New_York"))
                                .readable(Instant.parse(fields(first, "scheduled_for")))
                        + " was still open");
        browser.follow("#in-the-way");
        assertThat(browser.text("dl")).contains(fields(first, "id"));
    }

    @Test
    void aQuestionTakesTheFocusOnItsHarmlessButtonAndGivesItBack() {
        api.create(owner, "kept", YEARLY);

        browser.open("schedules").find("[aria-label='Delete kept']").sendKeys(Keys.ENTER);
        patiently()
                .until(() ->
                        browser.driver().switchTo().activeElement().getText().equals("Go back"));
        assertThat(browser.seriousAccessibilityFindings()).isEmpty();
        browser.find("#decline").sendKeys(Keys.ENTER);

        patiently()
                .until(() -> "Delete kept"
                        .equals(browser.driver().switchTo().activeElement().getDomAttribute("aria-label")));
        assertThat(api.list("schedules")).hasSize(1);
    }
}

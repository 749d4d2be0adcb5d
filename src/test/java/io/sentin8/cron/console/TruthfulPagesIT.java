package io.sentin8.cron.console;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Browser;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** A page shows what is so, or says that it cannot. */
@ExtendWith(ArquillianExtension.class)
class TruthfulPagesIT {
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

    private static final String TO_MAIL =
            "'interval_ms': 31536000000, 'target_config': {'queue': 'mail', 'job_type': 't'}";

    @Test
    void theOverviewGoesOnAfterADialogAndSaysWhenASelectionHoldsIt() {
        owner.answers(500, "");
        UUID failing = api.failOnce(owner, "failing", "");
        browser.open("overview").find("[data-action=pause]").sendKeys(Keys.ENTER);
        browser.find("#note input").sendKeys(Keys.ESCAPE);
        api.failAgain(failing);
        browser.awaitText("#letter-count", "2");
        assertThat(browser.driver().switchTo().activeElement().getText()).isEqualTo("Pause");

        browser.driver().executeScript("getSelection().selectAllChildren(document.querySelector('#failing'))");
        api.failAgain(failing);
        browser.awaitText("#stale", "not being updated while text is selected");
        browser.driver().executeScript("getSelection().empty()");
        browser.awaitText("#letter-count", "3");
        assertThat(browser.texts("#stale")).containsExactly("");
    }

    @Test
    void theOverviewShowsAHoldingTargetsOutageAndWhichFailingSchedulesAreNotActive() {
        owner.answers(500, "");
        api.send("PATCH", "schedules/" + api.failOnce(owner, "paused", ""), "{'status': 'paused'}")
                .expect(200);
        api.send("DELETE", "schedules/" + api.failOnce(owner, "gone", ""), "").expect(204);
        api.send("PUT", "targets/owner", "{'url_prefix': '" + owner.url() + "', 'hold_when_down': true}")
                .expect(200);
        owner.answers(503, "");
        UUID held = id(api.create(owner, "held", "'interval_ms': 31536000000"));
        patiently()
                .until(() -> api.get("targets/owner").json().path("down_since").isString());

        assertThat(browser.open("overview").text("#failing-targets")).contains("owner Down", "1 to retry");
        assertThat(browser.texts("#failing li > div:first-child"))
                .map(text -> text.lines().findFirst().orElseThrow())
                .containsExactly("gone Deleted", "held", "paused Paused");
        assertThat(browser.texts("#failing button")).containsExactly("Pause", "Republish latest");
        api.send("DELETE", "schedules/" + held, "").expect(204);
    }

    @Test
    void queuesAndJobsCountWhatWaitsAndSayWhatFor() {
        UUID paused =
                id(api.post("schedules", "{'name': 'paused', " + TO_MAIL + "}").expect(201));
        UUID job = id(api.awaitItems("jobs", 1).get(0));
        api.send("PATCH", "schedules/" + paused, "{'status': 'paused'}").expect(200);
        assertThat(browser.open("job?id=" + job).text("dl")).contains("Held until its schedule is resumed");
        assertThat(browser.open("queues").texts("td.figure")).containsExactly("1", "0", "1", "0", "0");

        UUID serial = id(api.post("schedules", "{'name': 'serial', 'overlap': 'queue', " + TO_MAIL + "}")
                .expect(201));
        api.post("schedules/" + serial + "/run", "").expect(202);
        browser.awaitText("tbody", "3 1 1 1 0");
    }

    @Test
    void aForecastsCountOpensAsManySchedules() {
        Instant tonight = Instant.now().plus(Duration.ofHours(2)).truncatedTo(ChronoUnit.MINUTES);
        api.create(
                owner,
                "paused",
                "'run_at': '%s', 'status': 'paused', 'resume_at': '%s'".formatted(tonight.minusSeconds(600), tonight));
        api.create(owner, "then", "'run_at': '" + tonight + "'");
        api.create(owner, "later", "'run_at': '" + tonight.plusSeconds(60) + "'");

        assertThat(browser.open("forecast").text(".peak")).contains("2 fires from 2 schedules");
        browser.follow(".peak a");
        assertThat(browser.texts("td .name")).containsExactly("paused", "then");
        assertThat(browser.open("forecast?target=other").text("#content"))
                .isEqualTo("No fire of the next 24 hours matches this filter.");
    }

    @Test
    void aDateAloneInToTakesInThatDayAndAnEmptyListBlamesItsFilter() {
        owner.answers(500, "");
        api.failOnce(owner, "today", "");
        String today = Instant.parse(fields(api.list("dlq").get(0), "created_at"))
                .atZone(ZoneId.of("America/New_York"))
                .toLocalDate()
                .toString();

        browser.open("dead-letters").type("#to_input", today);
        browser.follow("#filter-go");
        assertThat(browser.value("#to_input")).isEqualTo(today + " 23:59:59");
        assertThat(browser.texts("#letters td .name")).containsExactly("today");

        browser.type("#from_input", "2021-11-07 01:30");
        browser.follow("#filter-go");
        assertThat(browser.text("#from-help")).startsWith("comes twice in America/New_York");
        assertThat(browser.value("#from_input")).isEqualTo("2021-11-07 01:30:00");
        assertThat(browser.open("dead-letters?reason=timeout").text("#groups tbody"))
                .isEqualTo("No dead letter matches these filters.");
    }

    @Test
    void aNoticeCountsOnlyWhatWasDone() {
        CompletableFuture<Integer> answer = owner.hangs();
        api.create(owner, "busy", "'interval_ms': 31536000000");
        owner.awaitCalls(1);

        browser.open("schedules").find(".pick-all").click();
        assertThat(browser.confirm("#selection [data-action=resume]")).endsWith("? Left 1 schedule alone: not paused.");
        assertThat(browser.open("job?id=" + id(api.list("jobs").get(0))).confirm("[data-action=cancel]"))
                .contains("Asked to cancel 1 job. Its attempt is under way and may still succeed");
        answer.complete(200);
        browser.awaitText("dl", "Completed");
        assertThat(browser.open("audit").text("tbody tr")).contains("Asked to cancel a job");
    }

    @Test
    void aChangeFarIntoAValueShowsWhereItIs() {
        String lead = "word ".repeat(600);
        UUID id = id(api.create(
                owner,
                "app.long",
                YEARLY + ", 'description': '" + lead + "old', 'payload': {'a': ['" + lead + "', 1]}"));
        browser.open("apply")
                .type(
                        "#document",
                        quoted(
                                "{'prefix': 'app.', 'schedules': [{'name': 'app.long', %s, 'description': '%snew', 'target_config': {'base_url': '%s'}}]}"
                                        .formatted(YEARLY, "word ".repeat(60), owner.url())));
        browser.follow("#rehearse");
        assertThat(browser.texts("#difference ins")).containsExactly("new", "null");

        String reason = "because ".repeat(120) + "so";
        api.send(
                        "PATCH",
                        "schedules/" + id,
                        "{'description': '%1$snew', 'payload': {'a': ['%1$s', 2]}, 'status': 'paused', 'pause_reason': '%2$s'}"
                                .formatted(lead, reason))
                .expect(200);
        assertThat(browser.open("audit").texts("tbody tr:first-child .change"))
                .contains("payload.a[1]: 1 → 2", "pause_reason: null → \"" + reason + "\"")
                .anyMatch(change -> change.matches("description: ….{40}old\" → ….{40}new\""));
    }
}

package io.sentin8.cron.console;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Browser;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An action falls on what its page showed, once, and on nothing else. */
@ExtendWith(ArquillianExtension.class)
class ConfirmedActionsIT {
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
    void anApplyDeletesNothingThatItsDifferenceDidNotShow() {
        api.create(owner, "app.one", YEARLY);
        api.create(owner, "app.two", YEARLY);
        browser.open("apply").type("#document", list("app.one", "app.two"));
        assertThat(browser.texts("#save")).containsExactly("");
        browser.follow("#rehearse");
        assertThat(browser.text("#difference")).contains("0 deleted");

        api.create(owner, "app.theirs", YEARLY);
        browser.follow("#save");
        assertThat(browser.text("#summary")).contains("nothing was applied");
        assertThat(browser.text("#difference")).contains("If applied:", "1 deleted", "app.theirs");

        browser.type("#document", list("app.one", "app.three"));
        browser.awaitText(".outdated", "Show it again");
        browser.leave(() -> browser.driver().executeScript("document.querySelector('#save').click()"));
        assertThat(browser.text("#difference")).contains("If applied: 1 created", "2 deleted");
        assertThat(names()).containsExactly("app.one", "app.theirs", "app.two");

        browser.doubleClick("#save");
        assertThat(browser.text("#difference")).contains("Applied: 1 created", "2 deleted");
        assertThat(names()).containsExactly("app.one", "app.three");
    }

    @Test
    void aDiscardTakesTheLettersThatItCountedAndNoLaterOnes() {
        owner.answers(500, "");
        UUID failing = api.failOnce(owner, "failing", "");
        api.failAgain(failing);
        for (String page : List.of("dead-letters", "tasks?schedule_name=failing")) {
            browser.open(page).find("[data-action=discard_all]").click();
            String question = browser.text("#question");
            api.failAgain(failing);
            api.failAgain(failing);

            assertThat(question + browser.act("#confirm"))
                    .startsWith("Discard 2 dead letters")
                    .endsWith("Began to discard 2 dead letters.");
            patiently()
                    .until(() -> each(api.list("dlq/tasks"), "status").stream().allMatch("finished"::equals));
            assertThat(api.list("dlq")).hasSize(2);
        }
        assertThat(browser.text("#tasks"))
                .contains(
                        "Letters of one schedule that failed until",
                        "Letters for owner (Error status) that failed until");
    }

    @Test
    void aResumeByFilterLiftsNoPauseThatItDidNotShow() {
        api.create(owner, "a.one", YEARLY + ", 'status': 'paused'");
        browser.open("bulk?name=a.");
        api.create(owner, "a.two", YEARLY + ", 'status': 'paused', 'pause_reason': 'legal hold'");

        assertThat(browser.confirm("[data-action=resume_all]"))
                .startsWith("Resume 1 schedule?")
                .contains("nothing was done");
        assertThat(browser.text("#would-resume")).contains("2 schedules", "“legal hold” (1)");
        assertThat(api.list("schedules?status=paused")).hasSize(2);
    }

    @Test
    void aFilterCountsAsSoonAsItIsTyped() {
        api.create(owner, "a.one", YEARLY);
        api.create(owner, "b.one", YEARLY);

        browser.open("schedules?search=one").type("#search", "b.");
        browser.follow("#in-bulk");
        assertThat(browser.text("#would-pause")).contains("1 schedule", "b.one");

        browser.type("#search", "a.");
        browser.awaitText(".outdated", "Submit that first");
        assertThat(browser.texts("[data-action=pause_all]")).containsExactly("");
    }

    @Test
    void everyPageAndQuestionNamesItsEnvironmentAlsoAfterBack() {
        Client staging = Client.inNewEnvironment().calling(owner);
        staging.create(owner, "theirs", YEARLY);
        api.create(owner, "ours", YEARLY);

        assertThat(browser.open("schedules")
                        .suggest("env", staging.environment().substring(2)))
                .containsExactly(staging.environment());
        browser.follow("#env_panel .ui-autocomplete-item");
        assertThat(browser.texts("h1, td .name")).containsExactly(staging.environment() + " Schedules", "theirs");
        browser.back();

        patiently().until(() -> browser.value("#env_input").isEmpty());
        assertThat(browser.texts("#environment-name, td .name")).containsExactly(api.environment(), "ours");
        browser.find("[data-action=delete][data-name=ours]").click();
        assertThat(browser.text("#ask")).startsWith("In " + api.environment());
    }

    @Test
    void anEditThatWasLeftAndFoundAgainKeepsAnothersChange() {
        UUID id = id(api.create(owner, "shared", YEARLY));
        browser.open("edit?id=" + id).type("#description", "mine");
        browser.type("#timeout_ms", "1000");
        browser.follow("nav [href^=jobs]");
        api.send("PATCH", "schedules/" + id, "{'max_retries': 9, 'timeout_ms': 2000}")
                .expect(200);
        browser.back();
        browser.follow("#save");

        assertThat(browser.texts("#conflicts > *"))
                .containsExactly(
                        "Retries: 3 → 9",
                        "Their change. It is in the form now, and stays.",
                        "Timeout, ms: 2000 → 1000",
                        "You both changed this, or what depends on it. Saving replaces theirs with yours.");
        browser.doubleClick("#save");
        assertThat(browser.texts(".notice:not([hidden])")).containsExactly("Saved.");
        assertThat(fields(api.get("schedules/" + id).json(), "description", "max_retries", "timeout_ms", "version"))
                .isEqualTo("mine 9 1000 3");
    }

    @Test
    void aTargetsEditKeepsAnothersChangeAndRevivesNoDeletedTarget() {
        browser.open("target?id=owner").type("#scope", "mine");
        api.send("PUT", "targets/owner", "{'url_prefix': '" + owner.url() + "', 'max_concurrency': 5}")
                .expect(200);
        browser.follow("#save");
        assertThat(browser.text("#conflicts")).contains("Calls at once: 64 → 5");
        browser.act("#save");
        assertThat(fields(api.get("targets/owner").json(), "scope", "max_concurrency"))
                .isEqualTo("mine 5");

        browser.open("target?id=owner").type("#scope", "late");
        api.send("DELETE", "targets/owner", "").expect(204);
        browser.follow("#save");
        assertThat(browser.text("#summary")).startsWith("Someone deleted this target");
        assertThat(api.list("targets")).isEmpty();
    }

    @Test
    void aRowsButtonLeavesAScheduleThatHasChangedSince() {
        UUID id = id(api.create(owner, "held", YEARLY + ", 'status': 'paused'"));
        browser.open("schedules");
        api.send("PATCH", "schedules/" + id, "{'pause_reason': 'legal hold'}").expect(200);

        assertThat(browser.act("[aria-label='Resume held']"))
                .startsWith("Someone changed it after this page was shown");
        assertThat(browser.text("tbody")).contains("Paused", "legal hold");

        UUID other = id(api.create(owner, "other", YEARLY));
        browser.open("schedules");
        api.send("PATCH", "schedules/" + other, "{'payload': 'unseen'}").expect(200);
        assertThat(browser.act("[aria-label='Run now other']")).startsWith("Someone changed it");
        assertThat(api.list("jobs")).isEmpty();
    }

    @Test
    void aFilterThatIsRefusedLeavesNoButtonOfTheOneBefore() {
        owner.answers(500, "");
        api.failOnce(owner, "failing", "");

        browser.open("tasks?target=owner").type("#to_input", "yesterday");
        browser.follow("#filter-go");

        assertThat(browser.text("#to-help")).contains("is not a time");
        assertThat(browser.texts("#matching button")).containsExactly("", "");
    }

    @Test
    void anEarlierPauseKeepsItsReasonAndStaysOutOfTheResumeThatIsOffered() {
        api.create(owner, "a.held", YEARLY + ", 'status': 'paused', 'pause_reason': 'legal hold'");
        api.create(owner, "a.one", YEARLY);
        api.create(owner, "a.two", YEARLY);
        browser.open("schedules").find("[aria-label='Pause a.two']").click();
        browser.type("#note input", "never mind");
        browser.find("#decline").click();

        browser.find("[aria-label='Select a.held']").click();
        browser.find("[aria-label='Select a.one']").click();
        browser.find("#selection [data-action=pause]").click();
        assertThat(browser.value("#note input")).isEmpty();
        browser.type("#note input", "deploy");
        assertThat(browser.act("#confirm"))
                .isEqualTo("Paused 1 schedule. Left 1 schedule alone: paused already, or over.");
        assertThat(each(api.list("schedules"), "pause_reason")).containsExactly("legal hold", "deploy", "null");

        browser.open("bulk?all=true").find("[data-action=pause_all]").click();
        browser.type("#note input", "deploy");
        browser.act("#confirm");
        assertThat(browser.text("#would-resume")).contains("1 schedule", "a.two");
        browser.confirm("[data-action=resume_all]");
        assertThat(each(api.list("schedules"), "pause_reason")).containsExactly("legal hold", "deploy", "null");
    }

    @Test
    void aDoubleClickRunsOnce() {
        api.create(owner, "once", YEARLY);

        browser.open("schedules").doubleClick("[aria-label='Run now once']");

        assertThat(browser.text("#notice")).isEqualTo("Started 1 run.");
        assertThat(api.list("jobs")).hasSize(1);
    }

    private List<String> names() {
        return each(api.list("schedules"), "name");
    }

    private String list(String... names) {
        return quoted(Stream.of(names)
                .map(name ->
                        "{'name': '%s', %s, 'target_config': {'base_url': '%s'}}".formatted(name, YEARLY, owner.url()))
                .collect(Collectors.joining(",", "{'prefix': 'app.', 'prune': true, 'schedules': [", "]}")));
    }
}

package io.sentin8.cron.console;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Browser;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

@ExtendWith(ArquillianExtension.class)
class ConsoleIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)></pre></textarea>#{1+1}&amp;";
    private static final String YEARLY = "'cron_expression': '@yearly'";

    @RegisterExtension
    static final Browser browser = new Browser();

    private final Owner owner = new Owner();
    private final Client api = Client.inNewEnvironment().calling(owner);

    @AfterEach
    void close() {
        owner.close();
    }

    @ParameterizedTest
    @CsvSource({"ADMIN, light, 1280", "PLATFORM, dark, 1400", "READ, dark, 390", "ADMIN, light, 390"})
    void everyPageKeepsMarkupAsTextAndIsAccessible(Role role, String theme, int width) throws IOException {
        String members = "'description': '%1$s', 'labels': {'<b>': '%1$s'}, 'payload': ['%1$s'], ".formatted(MARKUP);
        UUID schedule = failOnce("ledger.export_of_all_the_invoices_from_the_last_day_of_any_month", members);
        api.send(
                        "PUT",
                        "targets/other",
                        "{'url_prefix': 'http://127.0.0.1:9', 'audience': '%1$s', 'scope': '%1$s'}".formatted(MARKUP))
                .expect(201);
        api.post(
                        "schedules",
                        "{'name': 'digest', %s, 'target_config': {'queue': 'mail', 'job_type': '%s'}}"
                                .formatted(
                                        "'cron_expression': '0 */3 * * *', 'starts_at': '"
                                                + Instant.now().plusSeconds(600) + "'",
                                        MARKUP))
                .expect(201);
        api.send("PATCH", "schedules/" + schedule, "{'status': 'paused', 'pause_reason': '" + MARKUP + "'}")
                .expect(200);
        Map<String, String> pages = new TreeMap<>(Map.of(
                "overview",
                MARKUP,
                "schedules",
                "type <img",
                "schedule?id=" + schedule + "&at=2090-01-01T00:00:00Z",
                MARKUP,
                "jobs",
                "Answered 500",
                "job?id=" + id(api.list("jobs").get(0)),
                MARKUP,
                "dead-letters",
                "Error status",
                "targets",
                MARKUP,
                "queues",
                "mail",
                "forecast",
                "Queue mail"));
        if (role != Role.READ) {
            pages.putAll(Map.of(
                    "audit",
                    MARKUP,
                    "edit?id=" + schedule,
                    "Coming fires",
                    "bulk?status=active",
                    "Give a filter first",
                    "bulk?all=true",
                    "Would resume 1 schedule",
                    "tasks?all=true",
                    "takes in 1 dead letter"));
        }
        if (role == Role.PLATFORM) {
            pages.putAll(Map.of("target?id=other", "URL prefix", "apply", "as JSON"));
        }
        browser.signIn(api.as(role));
        browser.emulate(theme, width);

        for (Map.Entry<String, String> page : pages.entrySet()) {
            browser.open(page.getKey()).screenshot(page.getKey().replaceFirst("\\?.*", "") + "-" + theme + "-" + width);
            assertThat(browser.text("main")).as(page.getKey()).contains(page.getValue());
            assertThat(browser.texts("main img")).isEmpty();
            assertThat(browser.texts("main > #act"))
                    .as("the end of " + page.getKey())
                    .hasSize(1);
            assertThat(browser.seriousAccessibilityFindings()).as(page.getKey()).isEmpty();
            assertThat(browser.fits()).as(page.getKey()).isTrue();
            assertThat(browser.driver().findElements(By.cssSelector(".field")))
                    .as(page.getKey())
                    .noneMatch(field -> field.isDisplayed() && field.getSize().getWidth() < 90);
            if (role == Role.READ) {
                assertThat(browser.texts("[data-action], [href^=edit], [href^=audit]"))
                        .isEmpty();
            }
        }
        browser.emulate("light", 1400);
    }

    @Test
    void theEditorPreviewsAsOneTypesAndKeepsWhatItRefuses() {
        browser.signIn(api.as(Role.WRITE));
        browser.open("schedules").follow("a.primary");
        browser.type("#name", "Nightly!");
        browser.type("#cron_expression", "30 2 * * *");
        browser.type("#timezone_input", "europe/berlin");
        browser.type("#starts_at_input", "2100-03-27T00:00:00Z");
        browser.awaitText("#preview", "The clocks jump from 02:00 to 03:00");
        assertThat(browser.texts("#preview td").subList(0, 2))
                .containsExactly("Sat 27 Mar 2100 02:30:00 +01:00", "Fri 26 Mar 2100 21:30:00");
        browser.type("#description", MARKUP);
        browser.type("#base_url_input", owner.url());
        browser.type("#payload", "{\"big\": 12345678901234567890.10");
        browser.follow("#save");

        assertThat(browser.text("#name-help")).contains("is not a name");
        assertThat(browser.text("#payload-help")).contains("is not valid JSON");
        assertThat(browser.find("#description").getDomProperty("value")).isEqualTo(MARKUP);
        browser.type("#name", "nightly");
        browser.find("#payload").sendKeys("}");

        assertThat(browser.act("#save")).isEqualTo("Saved.");
        assertThat(api.get("schedules").response().body())
                .contains("\"payload\":{\"big\":12345678901234567890.10}", "Europe/Berlin");
        browser.driver().navigate().back();
        assertThat(browser.text("h1")).endsWith("New schedule");
    }

    @Test
    void anEditReplacesWhatWasTypedKeepsTheRestAndNoticesAnothersChange() {
        UUID id = id(api.create(
                owner,
                "sweep",
                YEARLY + ", 'description': ' two\\r\\nlines ', 'labels': {' a': 'b\\nc'}, 'payload': {'old': 1}"));
        browser.signIn(api.as(Role.WRITE));
        browser.open("schedules").follow("[title=Edit]");
        browser.choose("#schedule_type", "interval");
        browser.type("#interval_ms", "86400000");
        browser.choose("#delivery", "queue");
        browser.type("#queue_input", "mail");
        browser.type("#job_type", "sweep");
        browser.type("#payload", "{\"new\": 2}");
        api.send("PATCH", "schedules/" + id, "{'max_retries': 9}").expect(200);

        browser.follow("#save");
        assertThat(browser.text("#summary")).startsWith("Someone changed this while");
        assertThat(fields(api.get("schedules/" + id).json(), "schedule_type")).isEqualTo("cron");
        browser.follow("#save");

        assertThat(fields(
                        api.get("schedules/" + id).json(),
                        "interval_ms",
                        "target_config/queue",
                        "payload",
                        "description",
                        "labels",
                        "max_retries"))
                .isEqualTo("86400000 mail {\"new\":2}  two\r\nlines  {\" a\":\"b\\nc\"} 9");
    }

    @Test
    void schedulesAreFilteredInTheUrlAndActedOnAloneOrTogether() {
        Stream.of("a.one", "a.two", "b.one").forEach(name -> api.create(owner, name, YEARLY));
        browser.signIn(api.as(Role.WRITE));
        browser.open("schedules").type("#search", "A.");

        browser.choose("#sort", "name_desc");
        browser.follow("#filter-go");
        assertThat(browser.driver().getCurrentUrl()).endsWith("&search=A.&sort=name_desc");
        assertThat(browser.texts("td .name")).containsExactly("a.two", "a.one");

        assertThat(browser.act("[aria-label='Run now a.one']")).isEqualTo("Started 1 run.");
        assertThat(owner.awaitCalls(1).get(0).field("schedule_name")).isEqualTo("a.one");
        browser.find(".pick-all").sendKeys(Keys.SPACE);
        browser.find("#selection [data-action=pause]").sendKeys(Keys.ENTER);
        browser.type("#note input", MARKUP);
        assertThat(browser.act("#confirm")).isEqualTo("Paused 2 schedules.");
        assertThat(browser.confirm("[aria-label='Resume a.two']"))
                .isEqualTo("Resume a.two? Paused for “" + MARKUP + "”. Resumed 1 schedule.");
        assertThat(browser.confirm("[aria-label='Delete a.two']"))
                .startsWith("Delete a.two?")
                .endsWith("Deleted 1 schedule.");

        assertThat(each(api.list("schedules"), "name", "pause_reason"))
                .containsExactly("a.one " + MARKUP, "b.one null");
    }

    @Test
    void failuresAreRepublishedRetriedDiscardedAndCancelled() {
        UUID first = failOnce("first", "");
        Stream.of("second", "third", "fourth", "fifth").forEach(name -> failOnce(name, ""));
        owner.answers(200, "");
        browser.signIn(api.as(Role.ADMIN));

        assertThat(browser.confirm("[aria-label='Republish latest fifth']")).endsWith("Republished 1 dead letter.");
        assertThat(browser.open("job?id="
                                + id(api.list("jobs?schedule_id=" + first).get(0)))
                        .confirm("[data-action=retry]"))
                .endsWith("Retried 1 job. This is the new job.");
        String replay = browser.driver().getCurrentUrl();
        browser.awaitText("dl", "Completed");
        browser.follow("#original");
        browser.follow("#replay");
        assertThat(browser.driver().getCurrentUrl()).isEqualTo(replay);
        assertThat(browser.open("dead-letters").confirm("#letters [data-action=discard]"))
                .startsWith("Discard the letter of fourth")
                .endsWith("Discarded 1 dead letter.");
        assertThat(browser.confirm("#groups [data-action=republish_all]"))
                .startsWith("Republish 2 dead letters of owner")
                .endsWith("Began to republish 2 dead letters.");
        browser.awaitText("#tasks", "2 of 2");
        assertThat(each(api.awaitItems("jobs?status=completed", 4), "schedule_name"))
                .containsExactlyInAnyOrder("first", "second", "third", "fifth");

        api.post(
                        "schedules",
                        "{'name': 'waits', 'interval_ms': 31536000000, 'target_config': {'queue': 'q', 'job_type': 't'}}")
                .expect(201);
        assertThat(browser.open("job?id="
                                + id(api.awaitItems("jobs?status=pending", 1).get(0)))
                        .confirm("[data-action=cancel]"))
                .startsWith("Cancel this job of waits?")
                .endsWith("Cancelled 1 job.");
    }

    @Test
    void anAdminAppliesAListPausesItByFilterAsksWhyAndBackfills() throws IOException {
        browser.signIn(api.as(Role.ADMIN));
        browser.open("apply")
                .type(
                        "#document",
                        quoted(
                                "{'prefix': 'app.', 'schedules': [{'name': 'app.often', 'interval_ms': 1000, 'target_config': {'base_url': '"
                                        + owner.url() + "'}}]}"));
        browser.follow("#rehearse");
        assertThat(browser.text("#difference")).contains("If applied: 1 created", "app.often");
        assertThat(api.list("schedules")).isEmpty();
        browser.follow("#save");
        assertThat(browser.text("#difference")).contains("Applied: 1 created");
        api.create(owner, "other", YEARLY);

        browser.open("schedules?name=app.").follow("#in-bulk");
        browser.find("[data-action=pause_all]").click();
        browser.type("[name=note]", "deploy");
        assertThat(browser.act("#confirm")).isEqualTo("Paused 1 schedule.");
        Instant slot = Instant.now().plusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
        patiently().until(() -> Instant.now().isAfter(slot));
        assertThat(browser.open("bulk?pause_reason=deploy").confirm("[data-action=resume_all]"))
                .endsWith("Resumed 1 schedule.");

        String page = "schedule?id=" + id(api.list("schedules?name=app.").get(0));
        browser.open(page).type("#at_input", slot.toString());
        browser.follow("#explain-go");
        assertThat(browser.text("#explain")).contains("cron.admin-user paused it", "deploy");
        browser.type("#from_input", slot.toString());
        browser.type("#to_input", slot.toString());
        browser.follow("#backfill-go");
        browser.screenshot("backfill");
        assertThat(browser.confirm("[data-action=backfill_all]"))
                .isEqualTo("Run 1 slot now, in order? Backfilled 1 slot.");
        patiently()
                .until(() -> owner.calls().stream()
                        .anyMatch(call -> call.field("scheduled_for").equals(slot.toString())));
        assertThat(browser.open("jobs?status=completed&from=" + slot + "&to=" + slot)
                        .text("tbody"))
                .contains("Backfill")
                .doesNotContain("Manual");
        api.post("schedules/pause?name=app.", "").expect(200);
    }

    @Test
    void thePlatformRegistersAndDeletesTargets() {
        browser.signIn(api);
        browser.open("targets").follow("a.primary");
        browser.type("#name", "owner");
        browser.type("#url_prefix", "http://127.0.0.1:9/x");
        browser.follow("#save");
        assertThat(browser.text("#name-help")).isEqualTo("another target has this name");
        browser.type("#name", "billing");

        assertThat(browser.act("#save")).isEqualTo("Saved.");
        assertThat(browser.confirm("[aria-label='Delete billing']"))
                .isEqualTo("Delete the target billing? Deleted 1 target.");
    }

    @Test
    void movingATargetAwayFromItsSchedulesNeedsForceAndActingOnAllNeedsAClick() {
        api.create(owner, "left", YEARLY);
        browser.signIn(api);
        browser.open("target?id=owner").type("#url_prefix", "https://moved.internal");
        browser.follow("#save");
        assertThat(browser.text("#url_prefix-help")).startsWith("would leave 1 schedule without a target");
        browser.choose("#force", "true");
        assertThat(browser.act("#save")).isEqualTo("Saved.");
        assertThat(fields(api.list("targets").get(0), "audience")).isEqualTo("https://moved.internal");

        api.post("schedules", "{'name': 'queued', 'target_config': {'queue': 'q', 'job_type': 't'}, " + YEARLY + "}")
                .expect(201);
        browser.follow("#show-stranded");
        assertThat(browser.texts("td .name")).containsExactly("left");
        browser.follow("#in-bulk");
        assertThat(browser.confirm("[data-action=pause_all]")).endsWith("Paused 1 schedule.");
        assertThat(browser.open("bulk").texts("[data-action=resume_all]")).isEmpty();
        browser.follow(".take-all");
        assertThat(browser.confirm("[data-action=resume_all]")).endsWith("Resumed 1 schedule.");
    }

    @Test
    void theOverviewRefreshesItselfAndTwoTabsKeepTheirEnvironments() {
        Client other = Client.inNewEnvironment().calling(owner);
        other.create(owner, "theirs", YEARLY);
        browser.signIn(api);
        String overview = browser.open("overview").driver().getWindowHandle();
        api.create(owner, "ours", "'interval_ms': 31536000000");
        browser.awaitText("#outcomes", "1 completed");

        browser.driver().switchTo().newWindow(WindowType.TAB).get(api.url() + "/schedules?env=" + other.environment());
        assertThat(browser.texts("td .name")).containsExactly("theirs");
        browser.driver().close();
        browser.driver().switchTo().window(overview);
        browser.follow("nav [href^=schedules]");

        assertThat(browser.texts("td .name")).containsExactly("ours");
    }

    @Test
    void theServerChecksRolesEnvironmentsAndOriginsAgain() {
        UUID id = id(api.create(owner, "kept", YEARLY));
        browser.signIn(api.as(Role.READ));
        assertThat(browser.open("audit").text("#problem")).contains("needs the role cron.admin");
        assertThat(browser.open("edit").text("#problem")).contains("needs the role cron.write");
        browser.driver().get(api.url() + "/schedules?env=other");
        assertThat(browser.text("#problem")).contains("needs the role cron.read in the environment other");
        browser.open("schedules")
                .driver()
                .executeScript(
                        "document.querySelector('main').insertAdjacentHTML('afterbegin', `<button data-action=delete data-object=${arguments[0]}>x</button>`)",
                        id.toString());
        assertThat(browser.act("[data-action]")).contains("needs the role cron.write");

        assertThat(List.of(browser.cookie().isHttpOnly(), browser.cookie().getSameSite()))
                .containsExactly(true, "Lax");
        String cookie = "sentin8_cron_session=" + browser.cookie().getValue();
        Client anonymous = api.withToken(null);
        assertThat(anonymous.send("GET", "schedules", "", "Cookie", cookie).status())
                .isEqualTo(401);
        assertThat(anonymous
                        .send("POST", "/session", "", "Cookie", cookie, "Origin", "http://elsewhere.example")
                        .status())
                .isEqualTo(403);
        assertThat(anonymous.get("/sign-in").header("Content-Security-Policy"))
                .contains("default-src 'self'", "script-src 'self' 'nonce-");
    }

    @Test
    void signingInTakesAGoodTokenLeadsBackToThePageAndEndsWithTheToken() throws IOException {
        browser.signIn(api.withToken(api.token() + "x"));
        assertThat(browser.text("#notice")).startsWith("That token is not accepted");
        assertThat(browser.seriousAccessibilityFindings()).isEmpty();
        browser.screenshot("sign-in");
        browser.signIn(api.as(Role.WORKER));
        assertThat(browser.text("#notice")).contains("lacks the role cron.read");

        browser.driver().get(api.url());
        assertThat(browser.text("main")).contains("Paste a token");
        browser.open("jobs?status=failed").type("#token", " Bearer " + api.token());
        browser.follow("#sign-in");
        assertThat(browser.driver().getCurrentUrl()).contains("/jobs?status=failed");
        assertThat(browser.act("#sign-out")).isEqualTo("You are signed out.");

        browser.signIn(api.withToken(TestDatabase.KEY.sign(
                SigningKey.claims("brief", List.of(Role.READ), List.of(api.environment()), Duration.ofSeconds(6))
                        .build())));
        browser.awaitText("#notice", "Your session has ended");
    }

    @Test
    void aPageOffersWhatTheGrantsOfItsOwnEnvironmentAllow() {
        api.create(owner, "kept", YEARLY);

        browser.signIn(api.granted("cron.read:" + api.environment(), "cron.admin:staging"));

        assertThat(browser.open("schedules").texts("td .name, [data-action], [href^=audit]"))
                .containsExactly("kept");
        assertThat(browser.suggest("env", "stag")).containsExactly("staging");
    }

    @Test
    void anExpiredViewChangesNothingAndSaysSo() {
        api.create(owner, "kept", YEARLY);
        browser.signIn(api);
        browser.open("schedules")
                .driver()
                .executeScript("document.querySelector('#act [name$=ViewState]').value = '1:2'");

        assertThat(browser.confirm("[aria-label='Delete kept']")).contains("That page had expired");
        assertThat(api.list("schedules")).hasSize(1);

        browser.open("edit").type("#description", MARKUP);
        browser.driver().executeScript("document.querySelector('#editor [name$=ViewState]').value = '1:2'");
        assertThat(browser.act("#save")).contains("That page had expired");
        assertThat(browser.find("#description").getDomProperty("value")).isEqualTo(MARKUP);
    }

    @Test
    void aLinkCannotDecideWhatAButtonDoes() {
        UUID id = id(api.create(owner, "kept", YEARLY));
        browser.signIn(api);

        assertThat(browser.open("schedules?command=delete&c%6Fmmand=delete&query=command%3Ddelete&objects=" + id)
                        .act("[data-action=run][data-object]"))
                .isEqualTo("Started 1 run.");
    }

    @Test
    void aLostDatabaseGivesAPlainMessageAndKeepsWhatWasTyped() throws IOException {
        browser.signIn(api);
        browser.open("edit").type("#name", "kept");
        browser.type("#cron_expression", "@daily");
        browser.type("#base_url_input", owner.url());
        TestDatabase.POSTGRES.stop();
        try {
            browser.follow("#save");
            assertThat(browser.text("#summary")).startsWith("The database is not available");
            assertThat(browser.find("#name").getDomProperty("value")).isEqualTo("kept");
            assertThat(browser.open("jobs").text("#problem")).startsWith("The database is not available");
        } finally {
            TestDatabase.POSTGRES.start();
            patiently()
                    .until(() ->
                            api.get("health").status() == 200 && api.get("jobs").status() == 200);
        }
    }

    private UUID failOnce(String name, String members) {
        owner.answers(500, MARKUP);
        return api.failOnce(owner, name, members);
    }
}

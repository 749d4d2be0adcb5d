package io.sentin8.cron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.selenium.AxeBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, in New York's time zone. A test in which it logs an error fails. */
public final class Browser implements BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private ChromeDriver driver;
    private Client client;

    @Override
    public void beforeEach(ExtensionContext context) {
        String chromium = Programs.installed("chromium", "google-chrome");
        String chromedriver = Programs.installed("chromedriver");
        if (driver == null) {
            ChromeOptions options = new ChromeOptions()
                    .setBinary(chromium)
                    .addArguments(
                            "--headless",
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--no-proxy-server",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync",
                            "--disable-dev-shm-usage",
                            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                            "--window-size=1400,1000");
            options.setAcceptInsecureCerts(true); // the tests' own authority
            if (new com.sun.security.auth.module.UnixSystem().getUid() == 0) {
                options.addArguments("--no-sandbox");
            }
            driver = new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(new File(chromedriver))
                            .withEnvironment(Map.of("TZ", "America/New_York"))
                            .build(),
                    options);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (driver != null) {
            // Chromium logs the status of a page that is a refusal, which some tests ask for.
            assertThat(driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                            .filter(entry -> entry.getLevel().equals(java.util.logging.Level.SEVERE))
                            .map(LogEntry::getMessage))
                    .allMatch(message ->
                            message.matches("[^ ]*(env|/no-such)[^ ]* .*responded with a status of (4..|503).*"));
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (driver != null) {
            driver.quit();
        }
    }

    public void signIn(Client user) {
        client = user;
        driver.get(user.url() + "/sign-in");
        driver.manage().deleteCookieNamed("sentin8_cron_session");
        type("#token", user.token());
        follow("#sign-in");
    }

    /** A page of the client's environment. The link may have a query. */
    public Browser open(String link) {
        driver.get(client.url() + "/" + link + (link.contains("?") ? "&" : "?") + "env=" + client.environment());
        awaitScripts();
        return this;
    }

    public ChromeDriver driver() {
        return driver;
    }

    public Cookie cookie() {
        return driver.manage().getCookieNamed("sentin8_cron_session");
    }

    public WebElement find(String selector) {
        return patiently().until(() -> driver.findElement(By.cssSelector(selector)), WebElement::isDisplayed);
    }

    public String text(String selector) {
        return find(selector).getText();
    }

    public List<String> texts(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    /** Whether the page, and each of its tables, fits the window's width. */
    public boolean fits() {
        return Boolean.TRUE.equals(
                driver.executeScript(
                        "return document.documentElement.scrollWidth <= innerWidth && [...document.querySelectorAll('.ui-datatable-tablewrapper')].every(table => table.scrollWidth <= table.clientWidth)"));
    }

    public void awaitText(String selector, String part) {
        patiently().untilAsserted(() -> assertThat(text(selector)).contains(part));
    }

    public void type(String selector, String text) {
        find(selector).clear();
        find(selector).sendKeys(text);
    }

    /** Types into an input that suggests, and answers what it then offers. */
    public List<String> suggest(String input, String text) {
        type("#" + input + "_input", text);
        find("#" + input + "_panel .ui-autocomplete-item");
        return texts("#" + input + "_panel .ui-autocomplete-item");
    }

    public String value(String selector) {
        return find(selector).getDomProperty("value");
    }

    public void choose(String selector, String value) {
        find(selector).findElement(By.cssSelector("[value='" + value + "']")).click();
    }

    /** Clicks, and waits for the page that follows. */
    public void follow(String selector) {
        leave(() -> find(selector).click());
    }

    public void doubleClick(String selector) {
        leave(() -> new Actions(driver).doubleClick(find(selector)).perform());
    }

    public void back() {
        leave(() -> driver.navigate().back());
    }

    /** Does something that leads to another page, and waits until that is ready for use. */
    public void leave(Runnable step) {
        driver.executeScript("window.left = true; addEventListener('pageshow', () => window.left = false)");
        step.run();
        patiently()
                .until(() -> Boolean.TRUE.equals(
                        driver.executeScript("return !window.left && document.readyState === 'complete'")));
        awaitScripts();
    }

    /** They begin in a task of their own, once the page is there. */
    private void awaitScripts() {
        driver.executeAsyncScript("const done = arguments[0]; window.$ ? $(() => done()) : done()");
    }

    /** Presses an action's button, and answers the notice. */
    public String act(String selector) {
        follow(selector);
        return text("#notice");
    }

    /** Answers the question that the button asks, and the notice that follows a yes. */
    public String confirm(String selector) {
        find(selector).click();
        return text("#question").strip() + " " + act("#confirm");
    }

    public List<String> seriousAccessibilityFindings() {
        var results = new AxeBuilder().analyze(driver);
        assertThat(results.getPasses()).as(results.getErrorMessage()).isNotEmpty();
        return results.getViolations().stream()
                .filter(rule -> rule.getImpact().matches("serious|critical"))
                .map(rule -> rule.getId() + ": " + rule.getNodes().get(0).getHtml()
                        + rule.getNodes().get(0).getFailureSummary())
                .toList();
    }

    public void emulate(String theme, int width) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1_000, "deviceScaleFactor", 1, "mobile", false));
    }

    public void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
    }

    private static ConditionFactory patiently() {
        return Documents.patiently()
                .atMost(Duration.ofSeconds(30))
                .ignoreExceptionsInstanceOf(WebDriverException.class);
    }
}

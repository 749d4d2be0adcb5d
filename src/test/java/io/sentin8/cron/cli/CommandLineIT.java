package io.sentin8.cron.cli;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.items;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

@ExtendWith(ArquillianExtension.class)
class CommandLineIT {
    private static final String YEARLY = "'cron_expression': '@yearly', 'max_retries': 0";

    @RegisterExtension
    final Programs programs = new Programs();

    @AutoClose
    private final Owner owner = new Owner();

    private final Client operator = Client.inNewEnvironment();

    @Test
    void anOperatorFindsAScheduleByNameAndReplaysItsFailure() throws IOException {
        operator.calling(owner).create(owner, "report.long", YEARLY);
        operator.create(owner, "report", YEARLY);
        owner.answers(500, "out of paper");

        String job = fields(json("schedules run report"), "id");
        String letter = fields(operator.awaitItems("dlq", 1).get(0), "id");
        owner.answers(200, "");

        assertThat(run(0, "jobs get " + job))
                .containsPattern("status +failed")
                .containsPattern("500 +upstream_status +out of paper");
        assertThat(run(0, "dlq list --schedule report"))
                .containsPattern(letter + " +report +\\S+ +owner +upstream_status");
        assertThat(fields(json("dlq republish " + letter), "trigger")).isEqualTo("replay");
        run(0, "schedules pause report --reason audit");
        assertThat(run(0, "schedules list --status paused").lines().skip(1))
                .singleElement()
                .asString()
                .matches("report +paused +@yearly \\(UTC\\) .* audit");
    }

    @Test
    void theExitStatusSaysWhatWentWrong() throws IOException {
        assertThat(run(1, "preview @reboot")).contains("cron_expression: ");
        assertThat(run(2, "schedules pause")).contains("give --all");
        assertThat(run(3, "schedules get absent")).contains("no schedule 'absent'");
        run(operator.as(Role.WORKER), 4, "jobs");
        owner.answers(503, "");
        assertThat(run(5, "jobs --url " + owner.url())).contains("answered 503");
    }

    @Test
    void previewShowsAClockChange() throws IOException {
        assertThat(each(
                        json("preview @daily --timezone Europe/Berlin --after 2030-03-30T12:00:00Z --count 2")
                                .path("fires")
                                .valueStream()
                                .toList(),
                        "at"))
                .containsExactly("2030-03-30T23:00:00Z", "2030-03-31T22:00:00Z");
    }

    @Test
    void theShellCompletesCommands() throws IOException {
        Files.writeString(programs.folder().resolve("completion"), run(0, "completion"));
        String press = ". ./completion; COMP_LINE='sentin8-cron dlq rep'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2;"
                + " _complete_sentin8-cron 2>/dev/null; echo $COMPREPLY";

        assertThat(programs.start(Map.of(), "bash", "-c", press).exits(0)).isEqualTo("republish\n");
    }

    @Test
    void anImportedCrontabIsAppliedOnceAndAnOperatorsPauseStays() throws IOException {
        Files.writeString(programs.folder().resolve("crontab"), "@reboot warm\n0 0 1 1 * report\n");
        importCrontab("");

        assertThat(run(6, "apply old.yaml --dry-run --exit-code")).contains("+ old.report-", "1 to create");
        assertThat(run(0, "apply old.yaml")).contains("1 created");
        JsonNode schedule = operator.list("schedules").get(0);
        assertThat(fields(schedule, "cron_expression", "payload/command", "status"))
                .isEqualTo("0 0 1 1 * report paused");
        importCrontab(" --active");
        assertThat(run(0, "apply old.yaml")).contains("status: \"paused\" -> \"active\"");
        operator.send("PATCH", "schedules/" + fields(schedule, "id"), "{'status': 'paused'}")
                .expect(200);
        assertThat(run(0, "apply old.yaml --exit-code")).contains("stays paused", "1 unchanged");

        Files.writeString(
                programs.folder().resolve("old.yaml"),
                "prefix: old.\nschedules:\n  - name: old.a\n    cron_expression: 61 * * * *\n");
        assertThat(run(1, "apply old.yaml")).contains("old.yaml:4: schedules[0].cron_expression: ");
    }

    private void importCrontab(String options) throws IOException {
        List<String> imported = run(7, "import crontab crontab --prefix old. --queue shell" + options)
                .lines()
                .filter(line -> !line.startsWith("sentin8-cron: "))
                .toList();
        Files.write(programs.folder().resolve("old.yaml"), imported);
    }

    @Test
    void explainSaysWhyNothingRan() throws IOException {
        operator.calling(owner).create(owner, "report", YEARLY);

        assertThat(run(0, "explain report --at 2020-01-01T01:00:00+01:00")).startsWith("not_created: ");
    }

    @Test
    void backfillListsTheSlotsThatAPauseSkipped() throws IOException {
        String path = "schedules/"
                + fields(
                        operator.calling(owner).create(owner, "beat", "'interval_ms': 1000, 'status': 'paused'"), "id");
        Instant paused = Instant.now();
        Documents.patiently().until(() -> Instant.now().isAfter(paused.plusSeconds(2)));
        operator.send("PATCH", path, "{'status': 'active'}").expect(200);
        String slot = fields(operator.awaitItems("jobs?status=skipped", 1).get(0), "skipped_from");

        assertThat(run(
                        0,
                        "schedules backfill beat --dry-run --from " + paused.minusSeconds(60) + " --to "
                                + Instant.now()))
                .startsWith("Slots to backfill: ")
                .contains("  " + slot);
    }

    @Test
    void bulkActionsTakeWhatTheirFiltersMatch() throws IOException {
        owner.answers(500, "");
        operator.calling(owner).create(owner, "b.one", YEARLY);
        operator.post("schedules/" + fields(operator.create(owner, "a.one", YEARLY), "id") + "/run", "")
                .expect(202);
        operator.awaitItems("dlq", 1);

        assertThat(run(0, "schedules pause --name a. --reason move")).isEqualTo("Schedules paused: 1\n  a.one\n");
        assertThat(run(0, "schedules resume --pause-reason move"))
                .isEqualTo("Schedules resumed: 1\n  a.one\nPaused for \"move\": 1\n");
        assertThat(run(0, "dlq republish --target owner --dry-run"))
                .startsWith("Dead letters to republish: 1\nTo do exactly this: --plan-token ");
        String task = fields(json("dlq discard --all"), "id");
        assertThat(each(items(json("dlq tasks")), "id", "action", "count")).containsExactly(task + " discard 1");

        String moved = "{'url_prefix': '" + owner.url() + "/elsewhere'}";
        operator.send("PUT", "targets/owner", moved).expect(409);
        operator.send("PUT", "targets/owner?force=true", moved).expect(200);
        assertThat(run(1, "schedules pause --status active")).contains("all: must be true");
        assertThat(run(0, "schedules pause --stranded")).startsWith("Schedules paused: 2");
        assertThat(run(0, "schedules resume --all")).startsWith("Schedules resumed: 2");
    }

    @Test
    void aPlanTokenHasAnActionDoWhatItsDryRunShowedOrShowWhatIsNew() throws IOException {
        operator.calling(owner).create(owner, "a.one", YEARLY + ", 'labels': {'x': '1', 'y': '2'}");
        String pause = "schedules --label x=1 pause --search one --label y=2";
        String shown = fields(json(pause + " --dry-run"), "plan_token");
        operator.create(owner, "b.one", YEARLY + ", 'labels': {'x': '1', 'y': '2'}");
        operator.create(owner, "c.one", YEARLY + ", 'labels': {'y': '2'}");

        String refused = run(1, pause + " --plan-token " + shown);
        assertThat(refused).contains("Schedules to pause: 2", "nothing was changed");
        assertThat(run(0, pause + " " + refused.replaceFirst("(?s).*(--plan-token \\w+).*", "$1")))
                .startsWith("Schedules paused: 2");
    }

    private JsonNode json(String line) throws IOException {
        return Documents.parse(run(0, line + " --json"));
    }

    private String run(int status, String line) throws IOException {
        return run(operator, status, line);
    }

    private String run(Client as, int status, String line) throws IOException {
        Map<String, String> settings =
                Map.of("CRON_URL", as.url(), "CRON_TOKEN", as.token(), "CRON_ENV", as.environment());
        return programs.run(settings, line.split(" ", -1)).exits(status);
    }
}

package io.sentin8.cron.cli;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Documents;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ImportTest {
    private static final String JUMP = "on 2030-03-31 the clocks in Europe/Berlin jump over its time";
    private static final String REPEAT = "on 2030-10-27 the clocks in Europe/Berlin repeat its time";

    @Test
    void aCrontabLineKeepsItsZoneItsCommandAndTheVariablesAboveIt() {
        Conversion crontab = crontab("UTC", false, """
                5 4 * * sun /usr/bin/report weekly
                CRON_TZ=Asia/Tokyo
                KEY = "two words"
                @daily -n date +\\%F%first%second
                @hourly true
                """);

        assertThat(each(
                        schedules(crontab),
                        "cron_expression",
                        "timezone",
                        "payload/command",
                        "payload/stdin",
                        "payload/env/KEY"))
                .containsExactly(
                        "5 4 * * sun UTC /usr/bin/report weekly - -",
                        "@daily Asia/Tokyo date +%F first\nsecond two words",
                        "@hourly Asia/Tokyo true - two words");
        assertThat(crontab.remarks())
                .filteredOn(remark -> remark.contains("payload"))
                .containsExactly(
                        "in:4: note: the payload holds the value of CRON_TZ, KEY, which every reader of the schedule can see");
    }

    @Test
    void everyLineThatIsLeftOutIsListedWithItsReason() {
        Conversion crontab =
                crontab("UTC", false, "@reboot a\n0 0 30 2 * b\n~ * * * * c\n0 * * * * * d\nwords\n@daily e\n");

        assertThat(crontab.complete()).isFalse();
        assertThat(each(schedules(crontab), "payload/command")).containsExactly("e");
        assertThat(crontab.remarks())
                .zipSatisfy(
                        List.of(
                                "1: left out: .*reboot.*",
                                "2: left out: .*(never|no) fire.*",
                                "3: left out: ~ picks.*",
                                "4: left out: has more than five.*",
                                "5: left out: is neither.*"),
                        (remark, pattern) -> assertThat(remark).matches("in:" + pattern));
    }

    @Test
    void aUserColumnIsReadWhenAskedForAndPointedOutOtherwise() {
        String text = "# m h dom mon dow user command\n0 1 * * * mirror sync-all\n";

        assertThat(each(schedules(crontab("UTC", true, text)), "payload/user", "payload/command"))
                .containsExactly("mirror sync-all");
        assertThat(crontab("UTC", false, text).remarks())
                .singleElement()
                .asString()
                .endsWith("give --system");
    }

    @Test
    void aNameFollowsFromTheCommandAndSurvivesAChangeOfTime() {
        String command = " cd /app && python3 manage.py purge >/dev/null\n";
        String name =
                fields(schedules(crontab("UTC", false, "0 1 * * *" + command)).get(0), "name");

        assertThat(name).matches("old\\.manage\\.py-purge-[0-9a-f]{6}");
        assertThat(each(schedules(crontab("UTC", false, "@daily" + command + "@weekly" + command)), "name"))
                .containsExactly(name, name + "-2");
    }

    @Test
    void aCommandComesThroughTheTerminalUnchanged() {
        for (String command :
                List.of("cut -d'\t' -f1", "echo a\u202Eb", "true", "010", "${RUN}", "a: b #c", "echo \u001b[0m")) {
            assertThat(each(schedules(crontab("UTC", false, "@daily " + command)), "payload"))
                    .containsExactly(Documents.shown(Map.of("command", command)).toString());
        }
    }

    @Test
    void cronieDiffersAtClockChangesOnlyUnderCronTz() {
        String line = "30 2 * * * a\n";
        String zoned = "CRON_TZ=Europe/Berlin\n" + line;

        assertThat(crontab("Europe/Berlin", false, line).remarks()).isEmpty();
        assertThat(crontab("UTC", false, zoned).remarks().toString()).contains(JUMP, REPEAT);
        assertThat(crontab("Europe/Berlin", false, zoned).remarks().toString())
                .contains(JUMP)
                .doesNotContain(REPEAT);
    }

    @Test
    void aCronJobKeepsItsZoneSuspensionPolicyAndDeadline() {
        Conversion manifest = cronJob(
                "30 2 * * *",
                "timeZone: Europe/Berlin, suspend: yes, concurrencyPolicy: Forbid, startingDeadlineSeconds: 90,");

        assertThat(each(
                        schedules(manifest),
                        "name",
                        "timezone",
                        "status",
                        "overlap",
                        "max_lateness_ms",
                        "max_retries",
                        "payload/containers/0"))
                .containsExactly(
                        Documents.quoted(
                                "old.shop.sweep Europe/Berlin paused queue 90000 0 {'args':['sweep','010'],'env':{'MODE':'on'}}"));
        assertThat(manifest.remarks().toString())
                .contains(JUMP, REPEAT, "holds the value of MODE,", "KEY comes from the cluster");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 */2 * 1               | 0 0 1-31/2 * 1 UTC -
            0 0 */2 * *               | 0 0 */2 * * UTC -
            0 0 1 * */2               | 0 0 1 * 0-6/2 UTC -
            0 0 ? * 1/2               | 0 0 * * 1-6/2 UTC -
            TZ=Asia/Tokyo 0 9 * * *   | 0 9 * * * Asia/Tokyo -
            @every 1h30m              | - - 5400000
            """)
    void aCronJobFiresOnTheDaysThatKubernetesChose(String schedule, String timing) {
        assertThat(each(schedules(cronJob(schedule, "")), "cron_expression", "timezone", "interval_ms"))
                .containsExactly(timing);
    }

    @Test
    void aCronJobThatCannotBeReadIsLeftOutByName() {
        assertThat(cronJob("@daily", "concurrencyPolicy: Never,").remarks())
                .contains("in:3: left out: sweep: concurrencyPolicy must be Allow, Forbid or Replace");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 0 9 * * MON-FRI *",
                "0 0 9 * * mon",
                "0 30 9 * * ?",
                "0 0 9 ? * 2-6",
                "0 0 9 ? * 6L",
                "0 0 9 ? * FRI#3",
                "0 0 9 ? * L",
                "0 0 9 * * Saturday,Sunday",
                "0 0 9 * * 1/2",
                "0 9 * * 1 2030",
                "0 9 * * 1 2030-2035",
                "*/10 * * * * *",
                "0 9 * * 1, 3",
                "0 9 * * MON - FRI",
                "0 0 9 * * H(1-5)"
            })
    void aLineWithMoreTimeFieldsIsLeftOut(String times) {
        for (boolean system : List.of(false, true)) {
            Conversion crontab = crontab("UTC", system, times + " backup /bin/report");

            assertThat(crontab.isEmpty()).isTrue();
            assertThat(crontab.remarks()).singleElement().asString().startsWith("in:1: left out: has more than five");
        }
    }

    @Test
    void aQuartzWeekdayIsTakenOnlyByName() {
        Conversion crontab = crontab("UTC", false, "0 9 ? * 2 a\n0 9 ? * MON#2 b\n0 9 1 * ? c\n");

        assertThat(each(schedules(crontab), "payload/command")).containsExactly("b", "c");
        assertThat(crontab.remarks()).singleElement().asString().startsWith("in:1: left out: has Quartz's ?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"7z a logs", "w", "monit reload", "/mon/1", "~/bin/2030", "( cd /app )", "2to3 .", "sun-report"})
    void aCommandThatOnlyResemblesATimeFieldIsKept(String command) {
        assertThat(each(schedules(crontab("UTC", false, "0 9 * * * " + command)), "payload/command"))
                .containsExactly(command);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            activeDeadlineSeconds: 300,                  |                           | 300000 0 -        | bounds all retries together
            activeDeadlineSeconds: 300, backoffLimit: 2, | activeDeadlineSeconds: 60 | 60000 0 -         | backoffLimit 2
            activeDeadlineSeconds: 300, backoffLimit: 0, |                           | 300000 0 -        |
            activeDeadlineSeconds: 7200,                 |                           | 3600000 0 -       | more than an hour
                                                         | activeDeadlineSeconds: 60 | 60000 6 10000     |
            backoffLimit: 500,                           | activeDeadlineSeconds: 60 | 60000 100 10000   | cut to 100
                                                         |                           | 3600000 0 -       | has no deadline.*default of 6 retries is left out
            backoffLimit: 2,                             |                           | 3600000 2 10000   | has no deadline.*is started again
            """)
    void aCronJobGetsNoMoreTimeOrAttemptsThanItAskedFor(
            @Nullable String job, @Nullable String pod, String fields, @Nullable String note) {
        Conversion manifest = conversion(
                "{kind: CronJob, metadata: {name: a}, spec: {schedule: '@daily', jobTemplate: {spec: {%s template: {spec: {%s}}}}}}"
                        .formatted(Objects.toString(job, ""), Objects.toString(pod, "")));
        new Manifests(manifest, "UTC").read();

        assertThat(each(schedules(manifest), "timeout_ms", "max_retries", "retry_base_ms"))
                .containsExactly(fields);
        assertThat(String.join(" ", manifest.remarks())).matches(note == null ? "" : ".*" + note + ".*");
    }

    @ParameterizedTest
    @CsvSource({"false, false, paused imported", "true, false, - -", "true, true, paused suspended in Kubernetes"})
    void schedulesArePausedUnlessAskedOtherwiseAndASuspendedOneAlways(
            boolean active, boolean suspended, String status) {
        Conversion manifest = conversion(
                "{kind: CronJob, metadata: {name: a}, spec: {schedule: '@daily', timeZone: EST, suspend: " + suspended
                        + ", jobTemplate: {spec: {}}}}",
                active);
        new Manifests(manifest, "UTC").read();

        assertThat(each(schedules(manifest), "timezone", "status", "pause_reason"))
                .containsExactly("EST " + status);
    }

    private static Conversion crontab(String zone, boolean system, String text) {
        Conversion conversion = conversion(text);
        new Crontab(conversion, zone, system).read();
        return conversion;
    }

    private static Conversion cronJob(String schedule, String members) {
        Conversion conversion = conversion("""
                kind: ConfigMap
                ---
                kind: CronJob
                metadata: {name: sweep, namespace: shop}
                spec: {schedule: "%s", %s jobTemplate: {spec: {template: {spec: {containers: [
                  {args: [sweep, 010], env: [{name: MODE, value: on}, {name: KEY, valueFrom: {}}]}]}}}}}
                """.formatted(schedule, members));
        new Manifests(conversion, "UTC").read();
        return conversion;
    }

    private static Conversion conversion(String text) {
        return conversion(text, false);
    }

    private static Conversion conversion(String text, boolean active) {
        return new Conversion(
                new Input("in", text), "old.", Map.of("queue", "shell"), active, Instant.parse("2030-01-01T00:00:00Z"));
    }

    /** As {@code apply} reads what was printed. */
    private static List<JsonNode> schedules(Conversion conversion) {
        String printed = conversion.yaml().lines().map(Terminal::printable).collect(joining("\n", "", "\n"));
        return Documents.shown(new ApplyFile(new Input("out", printed)).schedules())
                .valueStream()
                .toList();
    }
}

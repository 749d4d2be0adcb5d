package io.sentin8.cron.cli;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.testing.Documents;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
                                "old.shop.sweep Europe/Berlin paused queue 90000 6 {'args':['sweep','010'],'env':{'MODE':'on'}}"));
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

    private static Conversion crontab(String zone, boolean system, String text) {
        Conversion conversion = conversion(text);
        new Crontab(conversion, ZoneId.of(zone), system).read();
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
        new Manifests(conversion, ZoneId.of("UTC")).read();
        return conversion;
    }

    private static Conversion conversion(String text) {
        return new Conversion(
                new Input("in", text), "old.", Map.of("queue", "shell"), Instant.parse("2030-01-01T00:00:00Z"));
    }

    /** As {@code apply} reads what was printed. */
    private static List<JsonNode> schedules(Conversion conversion) {
        String printed = conversion.yaml().lines().map(Terminal::printable).collect(joining("\n", "", "\n"));
        return Documents.shown(new ApplyFile(new Input("out", printed)).schedules())
                .valueStream()
                .toList();
    }
}

package io.sentin8.cron.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.lifecycle.Preview;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class CronCasesTest {
    static Stream<Arguments> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cron-cases.tsv")).stream()
                .skip(1)
                .map(line -> Arguments.of(Stream.of(line.split("\t", -1))
                        .map(field -> field.replace("\\t", "\t"))
                        .toArray()));
    }

    @ParameterizedTest(name = "{0} in {1}: {4}")
    @MethodSource("cases")
    void eachPublishedCaseHolds(String expression, String zone, String after, String expected, String note) {
        int count = expected.split(",", -1).length;
        if (expected.equals("invalid")) {
            assertThat(Rig.refusal(() -> preview(expression, zone, after, count)))
                    .as(note)
                    .matches("400 (cron_expression|timezone): .+");
        } else {
            assertThat(String.join(",", fires(preview(expression, zone, after, count), "at")))
                    .as(note)
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 29 2 * | UTC           | 1897-01-01T00:00:00Z | 1904-02-29T00:00:00Z
            0 0 29 2 * | UTC           | 2497-01-01T00:00:00Z | 2504-02-29T00:00:00Z
            30 2 * * * | Europe/Berlin | 2500-03-27T12:00:00Z | 2500-03-28T01:00:00Z
            0 9 * * *  | Pacific/Apia  | 2011-12-29T20:00:00Z | 2011-12-30T10:00:00Z
            0 0 1 1 *  | UTC           | 0001-01-01T00:00:00Z | 0002-01-01T00:00:00Z
            """)
    void theRulesHoldInAnyYear(String expression, String zone, String after, String expected) {
        assertThat(fires(preview(expression, zone, after, 1), "at")).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            */90 * * * *          | minute
            0 0 * * FRI-MON       | backwards
            0 0 15W * *           | W
            0 0 0 * * *           | write five
            CRON_TZ=UTC 0 0 * * * | timezone
            @every 90m            | interval_ms
            */90 * * * *          | interval_ms 5400000
            0 */36 * * *          | interval_ms 129600000
            0 0 9 ? * 2           | Quartz counts Sunday as 1
            0 22-2/2 * * *        | write 22,0-2/2
            H/15 * * * *          | write 0-59/15,
            H(10-29)/5 * * * *    | write 10-29/5,
            0 H(2-5) * * *        | write 2,
            0 0 30 2 *            | 50 years
            """)
    void aRefusalNamesItsCause(String expression, String cause) {
        assertThat(Rig.refusal(() -> preview(expression, "UTC", "2030-01-01T00:00:00Z", 1)))
                .contains(cause);
    }

    @Test
    void aPreviewShowsLocalTimesAndMarksAClockChange() {
        JsonNode preview = preview("30 2 * * *", "europe/berlin", "2027-03-27T12:00:00Z", 2);

        assertThat(preview.path("description").asString()).contains("02:30", "Europe/Berlin");
        assertThat(fires(preview, "local")).containsExactly("2027-03-28T03:00:00+02:00", "2027-03-29T02:30:00+02:00");
        assertThat(fires(preview, "note"))
                .containsExactly("The clocks jump from 02:00 to 03:00, so the skipped time fires at the jump", "null");
    }

    @ParameterizedTest
    @CsvSource({"MINUTE, 0, 60", "HOUR, 0, 24", "DAY, 1, 31", "MONTH, 1, 12", "WEEKDAY, 1, 7"})
    void theAdviceForABackwardsRangeHasTheSameValues(CronField field, int min, int size) {
        for (int first = min; first < min + size; first++) {
            for (int last = min; last < first; last++) {
                for (int step : List.of(1, 2, 3, 7)) {
                    Set<Integer> meant = new TreeSet<>();
                    for (int value = first; value <= last + size; value += step) {
                        meant.add((value - min) % size + min);
                    }
                    String term = first + "-" + last + "/" + step;
                    String refusal = assertThrows(InvalidValue.class, () -> field.parse(term))
                            .getMessage();

                    assertThat(field.parse(refusal.replaceFirst(".* write ", ""))
                                    .numbers())
                            .as(refusal)
                            .isEqualTo(meant);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            America/New_Town | is not in this Java runtime's time zone data, version 20
            PST              | is not an IANA zone name
            GMT+2            | is not an IANA zone name
            SystemV/EST5     | is not an IANA zone name
            """)
    void aZoneIsRefusedForWhatItIs(String zone, String cause) {
        assertThat(Rig.refusal(() -> preview("@daily", zone, "2030-01-01T00:00:00Z", 1)))
                .contains(cause);
    }

    @Test
    void aStoredZoneThatTheRuntimeLacksIsCalledNewer() {
        assertThatThrownBy(() -> Zones.of("America/New_Town")).hasMessageContaining("newer than that data");
    }

    private static JsonNode preview(String expression, String zone, String after, int count) {
        Fields body = Fields.ofBody(
                Json.bytes(Map.of("cron_expression", expression, "timezone", zone, "after", after, "count", count)));
        return Documents.shown(new Preview(Clock.systemUTC()).of(Rig.OPERATOR, body));
    }

    private static List<String> fires(JsonNode preview, String field) {
        return Documents.each(preview.path("fires").valueStream().toList(), field);
    }
}
